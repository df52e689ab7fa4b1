import { describe, expect, it } from 'vitest';
import { expectAccessible, nextMemory, textOf, withExtension } from '../support/dashboard';
import { asTavernFile } from '../support/long-chat';
import { button, goTo, importStory, unfold } from '../support/pages';

const world = withExtension();

const CHAT = [
  { by: 'writer', speaker: 'Bram', text: 'I pole the barge to the lock. (OOC: my dentist moved to Tuesday.)' },
  {
    by: 'model',
    speaker: 'Ilse',
    text: '```\nHealth: 97%\nPlace: The lock\n```\nIlse gave Bram a brass key. {Psst: Voss is her father.}',
  },
  { by: 'writer', speaker: 'Bram', text: 'I read the notice on the gate.' },
  { by: 'model', speaker: 'Ilse', text: 'The notice was nailed up by Odo.\n\nDate: Midsummer Eve\nPlace: Harrow Mill' },
];

describe('what is left out', () => {
  it('is listed, takes a pattern, and can be brought back, for one story', async () => {
    const { page } = world;
    await importStory(page, 'Barge.jsonl', asTavernFile(CHAT));
    const before = await nextMemory(page);
    expect(before).toContain('Voss is her father');
    expect(before).not.toMatch(/dentist|97%|Harrow Mill/);

    await goTo(page, 'Receipt');
    const section = page.getByRole('region', { name: 'Left Out of Memory' });
    await textOf(section).toMatch(/3 passages have.*Out of character.*dentist.*Status panel.*Health: 97%/i);
    const field = page.getByLabel('Also leave out');
    await field.fill('/(a+)+(?=b)/');
    await button(page, 'Add Pattern').click();
    await textOf(section).toContain('cannot look ahead');
    await field.fill('{Psst: ...}');
    await button(page, 'Add Pattern').click();
    await textOf(section).toMatch(/Found in 1 passage.*Your pattern/);
    await button(section.locator('li li', { hasText: 'Harrow Mill' }), 'Bring Back').click();
    await textOf(section).toContain('Brought back into memory');
    await expectAccessible(page);
    const after = await nextMemory(page);
    expect(after).toContain('Harrow Mill');
    expect(after).not.toContain('Voss');

    await page.reload();
    await goTo(page, 'Receipt');
    await button(page, 'Leave Out Again').click();
    await button(page, 'Remove {Psst: ...}').click();
    await textOf(section).not.toContain('Your pattern');
    expect(await nextMemory(page)).toBe(before);

    await page.getByRole('searchbox', { name: 'Search the story' }).waitFor();
    await page.getByRole('button', { name: 'Passage 2', exact: true }).first().click();
    await unfold(page, '1 part left out of memory');
    await textOf(page.getByRole('dialog')).toContain('Health: 97%');
  });
});
