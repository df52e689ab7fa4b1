/** The first character of anything that a site or a model's chat template would act on. */
const OPENERS = new RegExp(
  [
    String.raw`\{(?=[{%])`, // {{macros}}, and Lite's {{[INPUT]}}
    String.raw`\{(?=\w+\})`, // mikupad's {predict} and {inst}
    '<(?=[|｜<])', // <|im_start|>, <<SYS>>
    '<(?=/?[a-z_:]+>)', // <USER>, </s>, <start_of_turn>
    String.raw`\[(?=/?(?:INST|SYSTEM_PROMPT|gMASK|TOOL_\w+|AVAILABLE_TOOLS)\])`,
    '#(?=## ?(?:Instruction|Response|Input))',
  ].join('|'),
  'gi',
);

/** Story text stays text: a zero-width space breaks each macro and template marker, and reads the same. */
export const inert = (text: string): string => text.replace(OPENERS, '$&\u200b');
