import * as v from 'valibot';
import { InputError } from '../errors';
import { HIDDEN_RULES } from '../story/hidden';

export const METHODS = ['auto', 'chapters', 'layers', 'rolling'] as const;
export type Method = (typeof METHODS)[number];

/** Where a setting is shown: among the basics, with one method, or with the style of summaries. */
export type SettingGroup = 'basics' | 'chapters' | 'layers' | 'rolling' | 'style' | 'prompts';

export type Control =
  | { type: 'toggle' }
  | { type: 'number'; min: number; max: number; step: number }
  | { type: 'choice'; options: readonly string[] }
  | { type: 'text'; multiline: boolean }
  | { type: 'slots' };

interface Field<T> {
  control: Control;
  schema: v.GenericSchema<T>;
  default: T;
}

function toggle(initial: boolean): Field<boolean> {
  return { control: { type: 'toggle' }, schema: v.boolean('must be true or false'), default: initial };
}

function number(initial: number, min: number, max: number, step = 1): Field<number> {
  const message = `must be a ${step === 1 ? 'whole ' : ''}number from ${min} to ${max}`;
  const fits = (value: number) => value >= min && value <= max && (step !== 1 || Number.isInteger(value));
  const schema = v.pipe(v.number(message), v.check(fits, message));
  return { control: { type: 'number', min, max, step }, schema, default: initial };
}

function choice<const T extends string>(options: readonly [T, ...T[]]): Field<T> {
  const schema = v.picklist(options, `must be one of ${options.join(', ')}`);
  return { control: { type: 'choice', options }, schema, default: options[0] };
}

function text(initial: string, max: number, multiline = false): Field<string> {
  const message = `must be ${initial ? '1 to' : 'at most'} ${max} characters`;
  const fits = (value: string) => value.length <= max && (!initial || value.trim() !== '');
  return {
    control: { type: 'text', multiline },
    schema: v.pipe(v.string(message), v.check(fits, message)),
    default: initial,
  };
}

function slots(initial: number[]): Field<number[]> {
  const message = 'must be up to 20 whole numbers from 0 to 1000, such as 1,1,2,5';
  const schema = v.pipe(
    v.array(v.pipe(v.number(message), v.integer(message), v.minValue(0, message), v.maxValue(1000, message)), message),
    v.maxLength(20, message),
  );
  return { control: { type: 'slots' }, schema, default: initial };
}

interface Placement {
  group: SettingGroup;
  /** The methods that it affects; all of them if absent. */
  methods?: readonly Method[];
  /** It has no effect on drafts. */
  needsModel?: boolean;
}

const basics: Placement = { group: 'basics' };
const breaks: Placement = { group: 'chapters', methods: ['auto', 'chapters'] };
const chapters: Placement = { group: 'chapters', methods: ['chapters'] };
const layers: Placement = { group: 'layers', methods: ['layers'] };
const rolling: Placement = { group: 'rolling', methods: ['rolling'] };
const style: Placement = { group: 'style', needsModel: true };
const prompts: Placement = { group: 'prompts', needsModel: true };

/** Every setting. This one table drives the forms, the command line and the manual. */
export const SETTINGS = {
  enabled: { ...toggle(true), ...basics },
  method: { ...choice(METHODS), ...basics },
  /** A model's id; empty for drafts only. */
  model: { ...text('', 500), ...basics },
  budget: { ...number(2000, 50, 100_000), ...basics },
  promptShare: { ...number(30, 5, 60), ...basics },
  /** 0 lets a site measure it. A file has no site, so there 0 means none. */
  window: { ...number(0, 0, 2_000_000), ...basics },
  recall: { ...toggle(true), ...basics },
  hiddenMessages: { ...choice(HIDDEN_RULES), ...basics },
  /** Unless it is set, it is on under Auto alone. */
  facts: { ...toggle(true), ...basics, needsModel: true },
  keepCovered: { ...toggle(false), ...basics, methods: ['chapters', 'layers'] },

  chapterBreak: { ...text('***', 100), ...breaks },
  sceneBreaks: { ...toggle(true), ...breaks },
  chapterBuffer: { ...number(7, 0, 1000), ...chapters },
  threshold: { ...number(80, 10, 100), ...chapters },
  keepDetailed: { ...number(3, 0, 1000), ...chapters },
  groupSize: { ...number(5, 2, 50), ...chapters },
  summaryTokens: { ...number(150, 20, 2000), ...chapters },
  changedChapters: { ...choice(['regenerate', 'ask']), ...chapters, needsModel: true },
  /** The number of the first visible chapter; 0 detects it. */
  trimAnchor: { ...number(0, 0, 100_000), ...chapters },
  backups: { ...number(3, 1, 20), group: 'chapters' },
  lorebookCategory: { ...text('Chapter Summaries', 100), group: 'chapters' },

  verbatimTurns: { ...number(10, 0, 10_000), ...layers },
  turnFactor: { ...number(3, 1, 100), ...layers },
  snippetsPerLayer: { ...number(8, 1, 1000), ...layers },
  layerFactor: { ...number(3, 2, 50), ...layers },
  maxLayers: { ...number(3, 1, 20), ...layers },
  topLayer: { ...choice(['merge', 'drop']), ...layers },
  snippetTokens: { ...number(60, 20, 1000), ...layers },
  plotPointSlots: { ...slots([8, 8, 8, 8]), group: 'layers' },

  rollingBuffer: { ...number(1024, 100, 100_000), ...rolling },
  rollingTokens: { ...number(200, 20, 4000), ...rolling },
  rollingPaused: { ...toggle(false), ...rolling, needsModel: true },

  narration: { ...choice(['third', 'first', 'second']), ...style },
  protagonist: { ...text('', 100), ...style },
  lengthPreference: { ...choice(['balanced', 'brief', 'full']), ...style },
  temperature: { ...number(0.2, 0, 2, 0.05), ...style },
  repetitionPenalty: { ...number(1, 1, 2, 0.01), ...style },
  editingPass: { ...toggle(false), ...style },

  // An empty prompt means the built-in one, which can then improve with each release.
  spanPrompt: { ...text('', 4000, true), ...prompts },
  mergePrompt: { ...text('', 4000, true), ...prompts },
  rollingPrompt: { ...text('', 4000, true), ...prompts, methods: ['rolling'] },
  editingPrompt: { ...text('', 4000, true), ...prompts },
} satisfies Record<string, Field<unknown> & Placement>;

export type SettingName = keyof typeof SETTINGS;
export type Settings = { [Name in SettingName]: (typeof SETTINGS)[Name]['default'] };
export type Setting = Field<unknown> & Placement;

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export const DEFAULT_SETTINGS = Object.fromEntries(
  SETTING_NAMES.map((name) => [name, SETTINGS[name].default]),
) as Settings;

/** Some of the settings: the writer's global defaults, or one story's overrides. */
export const overridesSchema = v.object(
  Object.fromEntries(SETTING_NAMES.map((name) => [name, v.optional(SETTINGS[name].schema)])),
) as v.GenericSchema<Partial<Settings>>;

/** Later layers win: global defaults first, then the story's own. */
export function resolveSettings(...overrides: Partial<Settings>[]): Settings {
  const set: Partial<Settings> = Object.assign({}, ...overrides);
  const { method = DEFAULT_SETTINGS.method, facts = method === 'auto' } = set;
  return { ...DEFAULT_SETTINGS, ...set, facts };
}

/** Reads one setting as it is typed in a form or on the command line. */
export function parseSetting(name: string, typed: string): Partial<Settings> {
  if (!Object.hasOwn(SETTINGS, name)) throw new InputError(`There is no setting called "${name}".`);
  const { control, schema }: Setting = SETTINGS[name as SettingName];
  const result = v.safeParse(schema, fromTyped(control, typed));
  if (!result.success) throw new InputError(`${name} ${result.issues[0].message}.`);
  return { [name]: result.output };
}

function fromTyped(control: Control, typed: string): unknown {
  const word = typed.trim().toLowerCase();
  switch (control.type) {
    case 'toggle':
      return word === 'true' || (word === 'false' ? false : undefined);
    case 'number':
      return word === '' ? undefined : Number(word);
    case 'slots':
      return (word.match(/[^\s,[\]]+/g) ?? []).map(Number);
    case 'choice':
      return word;
    case 'text':
      return typed;
  }
}
