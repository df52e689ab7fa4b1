import * as v from 'valibot';
import { type ErrorCode, type ErrorParams, InputError } from '../errors';
import { HIDDEN_RULES } from '../story/hidden';
import { typedNumber } from './typed-number';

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
  /** What the writer is told of a value that does not fit. */
  refusal: [ErrorCode, ErrorParams?];
}

function toggle(initial: boolean): Field<boolean> {
  return { control: { type: 'toggle' }, schema: v.boolean(), default: initial, refusal: ['setting.toggle'] };
}

function number(initial: number, min: number, max: number, step = 1): Field<number> {
  const fits = (value: number) => value >= min && value <= max && (step !== 1 || Number.isInteger(value));
  return {
    control: { type: 'number', min, max, step },
    schema: v.pipe(v.number(), v.check(fits)),
    default: initial,
    refusal: [step === 1 ? 'setting.wholeNumber' : 'setting.number', { min, max }],
  };
}

function choice<const T extends string>(options: readonly [T, ...T[]]): Field<T> {
  return {
    control: { type: 'choice', options },
    schema: v.picklist(options),
    default: options[0],
    refusal: ['setting.choice', { options: options.join(', ') }],
  };
}

function text(initial: string, max: number, multiline = false): Field<string> {
  const fits = (value: string) => value.length <= max && (!initial || value.trim() !== '');
  return {
    control: { type: 'text', multiline },
    schema: v.pipe(v.string(), v.check(fits)),
    default: initial,
    refusal: [initial ? 'setting.text' : 'setting.optionalText', { max }],
  };
}

function slots(initial: number[]): Field<number[]> {
  const schema = v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1000))), v.maxLength(20));
  return { control: { type: 'slots' }, schema, default: initial, refusal: ['setting.slots'] };
}

interface Placement {
  group: SettingGroup;
  /** The methods that it affects; all of them if absent. */
  methods?: readonly Method[];
  /** It has no effect on drafts. */
  needsModel?: boolean;
  /** Only the writer sets it, on this device: no backup does, since it says where text goes or what is kept. */
  local?: boolean;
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
  enabled: { ...toggle(true), ...basics, local: true },
  method: { ...choice(METHODS), ...basics },
  /** A model's id; empty for drafts only. */
  model: { ...text('', 500), ...basics, local: true },
  budget: { ...number(2000, 50, 100_000), ...basics },
  /** Unless it is set, it is on until the writer sets a budget. */
  budgetGrows: { ...toggle(true), ...basics, methods: ['auto'] },
  promptShare: { ...number(30, 5, 60), ...basics },
  /** 0 lets a site measure it. A file has no site, so there 0 means none. */
  window: { ...number(0, 0, 2_000_000), ...basics },
  recall: { ...toggle(true), ...basics },
  recallByMeaning: { ...toggle(true), ...basics },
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
  backups: { ...number(3, 1, 20), group: 'chapters', local: true },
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
  const { method = DEFAULT_SETTINGS.method, facts = method === 'auto', budgetGrows = set.budget === undefined } = set;
  return { ...DEFAULT_SETTINGS, ...set, facts, budgetGrows };
}

/** Those that a backup may bring. */
export function portableSettings(settings: Partial<Settings>): Partial<Settings> {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !settingCalled(name).local));
}

/** What to set on top of `layers` to get `wanted`, of the settings that a backup may bring. */
export function settingsThatDiffer(wanted: Partial<Settings>, ...layers: Partial<Settings>[]): Partial<Settings> {
  const { method } = resolveSettings(...layers);
  // Other settings' defaults go by the method.
  const now = { ...resolveSettings(...layers, { method: wanted.method ?? method }), method };
  const entries = Object.entries(portableSettings(wanted));
  return Object.fromEntries(entries.filter(([name, value]) => String(value) !== String(now[name as SettingName])));
}

function settingCalled(name: string): Setting {
  if (!Object.hasOwn(SETTINGS, name)) throw new InputError('setting.unknown', { name });
  return SETTINGS[name as SettingName];
}

/** Throws an `InputError` that says what the setting must be, unless the value fits. */
export function checkSetting(name: string, value: unknown): void {
  const { schema, refusal } = settingCalled(name);
  if (!v.is(schema, value)) throw new InputError(refusal[0], { name, ...refusal[1] });
}

/** Reads one setting as it is typed in a form or on the command line. */
export function parseSetting(name: string, typed: string): Partial<Settings> {
  const value = fromTyped(settingCalled(name).control, typed);
  checkSetting(name, value);
  return { [name]: value };
}

function fromTyped(control: Control, typed: string): unknown {
  const word = typed.trim().toLowerCase();
  switch (control.type) {
    case 'toggle':
      return word === 'true' || (word === 'false' ? false : undefined);
    case 'number':
      return typedNumber(word, { whole: control.step === 1 });
    case 'slots':
      return (word.match(/[^\s,[\]]+/g) ?? []).map(Number);
    case 'choice':
      return word;
    case 'text':
      return typed;
  }
}
