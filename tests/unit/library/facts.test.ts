import { expect, it } from 'vitest';
import { keepsFacts } from '../../support/fact-model';
import { longChat } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const add = (chat, at, sentence) => chat.with(at, { ...chat[at], text: `${chat[at].text} ${sentence}` });
const CHAT = add(add(longChat(200), 5, 'Hesper moved to Underby.'), 110, 'Hesper moved to Gullhaven.');

async function played() {
  const wired = await wiredBackground();
  const mock = await wired.withModel({ summarise: keepsFacts(8) });
  await wired.ask.changeSettings({ set: { budget: 800 } });
  const page = wired.tab();
  await page.show('a', CHAT);
  await page.settled();
  expect(mock.calls.at(-1).prompt).toContain('digest');
  return { ...wired, mock, page };
}

const stable = async (page) => (await page.send()).memory.stable;

it('reloads and forks a story with its folds and digest, at no cost', async () => {
  const { mock, page, restart } = await played();
  const [before, calls] = [await stable(page), mock.summaryCalls.length];
  expect(before).toContain('Hesper: now lives in Gullhaven');
  const again = (await restart()).tab();
  for (const name of ['a', 'fork']) {
    await again.show(name, CHAT);
    await again.settled();
    expect([await stable(again), mock.summaryCalls.length]).toEqual([before, calls]);
  }
});

it('leaves a fork nothing of the text that only a forgotten story had', async () => {
  const { page, ask, everything } = await played();
  const parent = await page.id();
  await page.show('fork', CHAT.slice(0, 100));
  await page.settled();
  expect(await stable(page)).toContain('Hesper: lives in Underby');
  await ask.forget({ story: parent });
  expect(await everything()).not.toContain('Gullhaven');
});
