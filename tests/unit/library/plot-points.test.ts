import { expect, it } from 'vitest';
import { longChat, rewritten } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

it('keeps the writer’s plot point in sight but out of the memory while its passage reads otherwise', async () => {
  const { tab, ask } = await wiredBackground();
  const [page, chat, text] = [tab(), longChat(100), 'The mill burns.'];
  await page.show('a', chat);
  const story = await page.id();
  await ask.act({ story, action: { type: 'add-plot-point', text, passage: 3 } });

  await page.show('a', rewritten(chat, 3, 'Odo slept.'));
  expect(await ask.timeline({ story })).toMatchObject({ plotPoints: [], strandedPoints: [{ text }] });
  expect((await page.send()).memory.text).not.toContain(text);

  await page.show('a', chat);
  expect(await ask.timeline({ story })).toMatchObject({ plotPoints: [{ text, passage: 3 }], strandedPoints: [] });
  expect((await page.send()).memory.text).toContain(text);
});
