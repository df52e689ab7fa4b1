import { parseArgs } from 'node:util';
import { serverAddress } from '../../lib/engines/address';
import { InputError } from '../../lib/errors';
import { parseSetting, type Settings } from '../../lib/memory/settings';

export const USAGE =
  'Usage: npm run -s memory -- FILE [--pick NUMBER|TITLE] [--set KEY=VALUE]... [--server URL [--model NAME]] [--store BACKUP] [--query TEXT]... [--json]';

const OPTIONS = {
  pick: { type: 'string' },
  set: { type: 'string', multiple: true },
  server: { type: 'string' },
  model: { type: 'string' },
  store: { type: 'string' },
  query: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

/** What was asked for, or nothing if it is help. */
export function readArguments(args: string[]) {
  // The strict parser refuses a value that starts with a dash, as a line of French dialogue does.
  const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const files = tokens.flatMap((token) => (token.kind === 'positional' ? token.value : []));
  const given = tokens.filter((token) => token.kind === 'option');
  for (const { name, rawName, value, inlineValue } of given) {
    if (!Object.hasOwn(OPTIONS, name)) throw new InputError('command.unknownOption', { option: rawName, usage: USAGE });
    const takesValue = OPTIONS[name as keyof typeof OPTIONS].type === 'string';
    const isMissing = value === undefined || (!inlineValue && value.startsWith('--') && value.slice(2) in OPTIONS);
    if (takesValue && (isMissing || (value === '' && name !== 'query')))
      throw new InputError('command.needsValue', { option: rawName });
    if (!takesValue && value !== undefined) throw new InputError('command.takesNoValue', { option: rawName });
  }
  const all = (option: keyof typeof OPTIONS) =>
    given.filter(({ name }) => name === option).map(({ value }) => value ?? '');
  if (all('help').length > 0) return undefined;

  const [file, another] = files;
  if (file === undefined) throw new InputError('command.noFile', { usage: USAGE });
  if (another !== undefined) throw new InputError('command.twoFiles', { file, another });
  const [url, model] = [all('server').at(-1), all('model').at(-1)];
  if (model !== undefined && url === undefined) throw new InputError('command.modelNeedsServer');

  return {
    file,
    pick: all('pick').at(-1),
    ...readSettings(all('set')),
    server: url === undefined ? undefined : { url: serverAddress(url), model, key: process.env.ERSTWHILE_API_KEY },
    store: all('store').at(-1),
    queries: all('query').length > 0 ? all('query') : [undefined],
    json: all('json').length > 0,
  };
}

function readSettings(pairs: string[]): { settings: Partial<Settings>; readingTest: boolean } {
  const settings: Partial<Settings> = {};
  let readingTest = true;
  for (const pair of pairs) {
    const [, name, value = ''] = /^\s*([^=]+?)\s*=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new InputError('command.badPair', { pair });
    if (name !== 'readingTest') Object.assign(settings, parseSetting(name, value));
    else if (/^(true|false)$/i.test(value.trim())) readingTest = /true/i.test(value);
    else throw new InputError('command.badReadingTest');
  }
  return { settings, readingTest };
}
