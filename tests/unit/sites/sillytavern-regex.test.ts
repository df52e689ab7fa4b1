import { describe, expect, it } from 'vitest';
import { passagesOf } from '../../../lib/sites/sillytavern/chat';
import { cleanPassages } from '../../../lib/story/cleaning';
import { keyPassage } from '../../../lib/story/passage';

const TOLD = 'Ilse ties up the barge.';
const WITH_SECRET = `[SECRET: Voss is her father] ${TOLD} [SECRET: it leaks]`;
const script = (more = {}) => ({
  findRegex: '/\\[SECRET:.*?\\]/g',
  replaceString: '',
  placement: [2],
  promptOnly: true,
  minDepth: null,
  maxDepth: null,
  ...more,
});
const card = (name, regex_scripts = []) => ({ name, avatar: `${name}.png`, data: { extensions: { regex_scripts } } });

function siteWith(extensionSettings, more = {}, mes = WITH_SECRET) {
  return {
    chat: [{ name: 'Ilse', is_user: false, mes }],
    name1: 'Bram (he)',
    characters: [card('Ilse')],
    characterId: '0',
    groups: [],
    powerUserSettings: {},
    extensionSettings: { disabledExtensions: [], ...extensionSettings },
    ...more,
  };
}
const remembered = (site) => cleanPassages(passagesOf(site).map(keyPassage))[0].text;

describe('a Regex script', () => {
  it.each([
    {},
    { minDepth: 0 },
    { minDepth: -1, maxDepth: Number.NaN },
    { markdownOnly: true },
    { findRegex: '/\\[(?=SECRET)[^\\]]*\\]/g' },
  ])('at every depth keeps text out of memory: %j', (more) =>
    expect(remembered(siteWith({ regex: [script(more)] }))).toBe(TOLD),
  );

  it.each([
    ['only clears old messages', { findRegex: '/[\\s\\S]+/', minDepth: 10 }],
    ['only clears new ones', { maxDepth: 0 }],
    ['is for the display', { promptOnly: false, markdownOnly: true }],
    ['is switched off', { disabled: true }],
    ["is for the writer's turns", { placement: [1] }],
    ['only adds', { findRegex: '/.+/', replaceString: '{{match}} (Write 300 words.)' }],
    ['does not compile', { findRegex: '/(/' }],
  ])('changes nothing if it %s', (_, more) =>
    expect(remembered(siteWith({ regex: [script(more)] }))).toBe(WITH_SECRET),
  );

  it("of a card, a group's member or a preset counts once the writer has allowed it", () => {
    const characters = [card('Odo'), card('Ilse', [script()])];
    const getPresetManager = () => ({
      apiId: 'openai',
      getSelectedPresetName: () => 'Mine',
      readPresetExtensionField: () => [script()],
    });
    for (const [allowed, more] of [
      [{ character_allowed_regex: ['Ilse.png'] }, { characters, characterId: '1' }],
      [
        { character_allowed_regex: ['Ilse.png'] },
        { characters, groupId: 'g', groups: [{ id: 'g', members: ['Odo.png', 'Ilse.png'] }] },
      ],
      [{ preset_allowed_regex: { openai: ['Mine'] } }, { getPresetManager }],
    ]) {
      expect(remembered(siteWith({}, more))).toBe(WITH_SECRET);
      expect(remembered(siteWith(allowed, more))).toBe(TOLD);
      expect(remembered(siteWith({ ...allowed, disabledExtensions: ['regex'] }, more))).toBe(WITH_SECRET);
    }
  });

  it('keeps its groups, trims them, takes names and runs no other macro', () => {
    const keeping = script({
      findRegex: '/^.*{{user}}: (?<told>.*)\\|.*$/',
      replaceString: '$<told>{{roll:d6}}',
      trimStrings: ['~'],
      substituteRegex: 2,
    });
    expect(remembered(siteWith({ regex: [keeping] }, {}, `To Bram (he): ~${TOLD}|aside`))).toBe(TOLD);
  });

  it('that matches hundreds of times is still applied', () => {
    expect(remembered(siteWith({ regex: [script()] }, {}, TOLD + '[SECRET: x]'.repeat(300)))).toBe(TOLD);
  });

  it('runs once for a message, however many sends there are, and leaves its hash alone', () => {
    const site = siteWith({ regex: [script()] });
    const [passage] = passagesOf(site);
    expect(passagesOf({ ...site })[0]).toBe(passage);
    expect(keyPassage(passage).hash).toBe(keyPassage(passagesOf(siteWith({}))[0]).hash);
  });
});

it("thinking in the writer's own tags is left out", () => {
  const powerUserSettings = { reasoning: { prefix: '<<plan\n', suffix: '\nend>>' } };
  expect(remembered(siteWith({}, { powerUserSettings }, `<<plan\nSink it.\nend>>\n${TOLD}`))).toBe(TOLD);
});
