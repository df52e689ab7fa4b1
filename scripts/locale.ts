// Outside the browser, errors are worded straight from the locale file.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { wordErrorsWith } from '../lib/errors';

let messages: unknown;

wordErrorsWith((key, params) => {
  messages ??= parse(readFileSync(new URL('../locales/en.yml', import.meta.url), 'utf8'));
  const text = key.split('.').reduce((group, name) => Object(group)[name], messages);
  return String(text ?? '').replace(/{(\w+)}/g, (_, name: string) => String(params[name]));
});
