import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { SETTING_NAMES } from '../../../lib/memory/settings';
import { SETTINGS_PAGE, settingsPage } from '../../../scripts/docs/settings-page';

const page = readFileSync(SETTINGS_PAGE, 'utf8');

it('is current: if not, run `npm run docs -- settings`', () => {
  expect(page).toBe(settingsPage());
  for (const name of SETTING_NAMES) expect(page).toContain(`| \`${name}\` |`);
});

it('sends writers from other tools only to settings that exist', () => {
  const here = [...page.slice(page.indexOf('## From other tools')).matchAll(/^\|.*\| (.*) \|$/gm)].map(
    ([, cell]) => cell,
  );
  const named = here.flatMap((cell) => cell.match(/(?<=`)\w+(?=`)/g) ?? []);
  expect(named.length).toBeGreaterThan(25);
  expect(SETTING_NAMES).toEqual(expect.arrayContaining(named));
});
