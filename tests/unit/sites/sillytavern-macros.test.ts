import { expect, it } from 'vitest';
import { expanded } from '../../../lib/sites/sillytavern/macros';

const site = () => ({
  chat: [{ mes: 'Ahoy.', is_user: true }, { mes: 'Who calls?' }],
  chatMetadata: { variables: { rules: 'Be {{getglobalvar::tone}}.', loop: '{{.loop}}' } },
  extensionSettings: { variables: { global: { tone: 'brief' } } },
  powerUserSettings: {},
  characters: [{ description: 'A ferryman.' }],
  characterId: '0',
});

it.each([
  ['{{getvar::rules}} {{ .rules }} {{$tone}}', 'Be brief. Be brief. brief'],
  ['{{description}} {{charDescription}} {{char}}', 'A ferryman. A ferryman. {{char}}'],
  ['{{lastUserMessage}} {{lastMessage}}', 'Ahoy. Who calls?'],
  ['{{getvar::style}}{{setvar::style::Plain, {{user}}.}}', 'Plain, {{user}}.'],
  ['{{setvar::style::Read in a way that we do not know.}}', 'Read in a way that we do not know.'],
  ['{{.loop}}', '{{.loop}}'],
])('measures %s as SillyTavern will send it, and sets nothing', (text, sent) => {
  const context = site();
  expect(expanded(context, [text]).join('')).toBe(sent);
  expect(context).toEqual(site());
});
