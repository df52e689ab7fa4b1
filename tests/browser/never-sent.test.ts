import { expect, it } from 'vitest';
import { expectAccessible, textOf, withExtension } from '../support/dashboard';
import { button, confirm, goTo, scriptedSite, unfold } from '../support/pages';
import { newStory, QUESTION } from '../support/test-story';

const world = withExtension();

it('stops sending a line that is marked in the popup or the dashboard, until that is undone', async () => {
  const story = newStory(120);
  const site = await scriptedSite(world.extension, world.page, `${world.site.origin}/${story.name}`, 'sillytavern');
  await site.show(story.passages, { title: story.name });
  const popup = await site.popup();
  await popup.getByRole('switch').waitFor();
  await expect.poll(() => site.turn(QUESTION)).toContain(story.hidingPlace);

  async function markIn(page, receipt) {
    await button(receipt.getByRole('listitem').filter({ hasText: story.hidingPlace }).last(), /^Not True/).click();
    await page.getByRole('checkbox', { name: story.hidingPlace }).check();
    await expectAccessible(page);
    await confirm(page, 'Never Send');
  }

  await unfold(popup, 'Last sent');
  await markIn(popup, popup);
  await textOf(popup.getByRole('main')).toContain('Not sent again');
  const without = await site.turn(QUESTION);
  expect(without).toContain('[The story so far]');
  expect(without).not.toContain(story.hidingPlace);
  await unfold(popup, 'Never sent');
  await expectAccessible(popup);
  await button(popup, /^Undo never sending/).click();
  await expect.poll(() => site.turn(QUESTION)).toContain(story.hidingPlace);

  const { page } = world;
  await page.bringToFront();
  await goTo(page, story.name);
  await goTo(page, 'Receipt');
  const next = page.getByRole('region', { name: 'Next turn' });
  await next.getByLabel('Try a next turn').fill(QUESTION);
  await markIn(page, next);
  await textOf(next).not.toContain(story.hidingPlace);
  await page.reload();
  expect(await site.turn(QUESTION)).not.toContain(story.hidingPlace);
  await unfold(page, 'Never sent');
  await button(page, /^Undo never sending/).click();
  await expect.poll(() => site.turn(QUESTION)).toContain(story.hidingPlace);
});
