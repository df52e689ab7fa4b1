import fc from 'fast-check';

const PIECES = [
  ...[
    'Mara ',
    'Tomas ',
    'He ',
    'she ',
    'stole ',
    'the ',
    'silver ',
    'key',
    'miller ',
    'said ',
    'was a ',
    'Mr. ',
    'I. ',
  ],
  ...['Пугачев ', 'тулуп ', 'éteint ', 'ßtraße ', '赤シャツ', 'は', '。', '「', '」', '🐺', 'Mara: ', 'Chapter 2'],
  ...[
    '. ',
    '? ',
    '! ',
    '; ',
    ', ',
    ',” ',
    '," ',
    '"',
    '“',
    '”',
    "'",
    '*',
    '(',
    ')',
    ' ',
    '\n',
    '\n\n',
    '***',
    '…',
    '— ',
  ],
];

/** Text made of everything that splitting and quoting look out for, in any order. */
export const anyText = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.array(fc.constantFrom(...PIECES), { maxLength: 120, size: 'max' }).map((all) => all.join('')),
  },
  { weight: 1, arbitrary: fc.string({ unit: 'grapheme', maxLength: 60 }) },
);

export const anyPassages = fc.array(
  fc.record({ text: anyText, speaker: fc.constantFrom(undefined, undefined, 'Mara', 'anon 7') }),
  { maxLength: 12 },
);

/** Only letters and digits, since a quotation may change its marks and its first capital. */
const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Whether a line is made of the passage's own words, in order, with perhaps a name in front. */
export function isFrom(line: string, { text, speaker = '' }: { text: string; speaker?: string }): boolean {
  return [line, line.replace(/^[^:]+: /, '')].some((own) => {
    const source = lettersOf(speaker + text);
    return own.split(/(?<=["*”」)']) | (?=["“'*「(])/).every((piece) => source.includes(lettersOf(piece)));
  });
}
