import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { Probe } from './extension-probe';
import { serve } from './loopback';
import type { Driver } from './site-suite';

/** Serves one of our stand-in pages on an origin of its own. */
export async function serveStandIn(name: string, model) {
  const html = readFileSync(new URL(`stand-ins/${name}.html`, import.meta.url));
  const server = await serve((_, response) => response.setHeader('content-type', 'text/html').end(html));
  return { ...server, url: `${server.origin}/?server=${model.origin}` };
}

/** Does something that calls the story's model, and returns that request once `landed` says that its reply is in. */
export async function requestMadeBy(model, action: () => Promise<unknown>, landed: () => Promise<boolean>) {
  const before = model.requests.length;
  await action();
  await expect.poll(async () => model.requests.length > before && (await landed()), { interval: 20 }).toBe(true);
  return model.requests[before];
}

/** Promise 1: the last memory sent reaches at least as far as the oldest passage that the prompt holds whole. */
export async function expectNoGap(probe: Probe, url: string, passages: string[], prompt: string) {
  const { id } = (await probe.tab(url)).story;
  const { items } = await probe.ask('receipt', { story: id });
  const timeline = items.filter(({ section }) => section === 'timeline');
  const verbatim = items.reduce((text, item) => text.replace(item.text, ''), prompt);
  const oldestSent = passages.findLastIndex((text) => !verbatim.includes(text)) + 1;
  expect(timeline[0].sources[0]).toBe(0);
  expect(oldestSent, 'the site has left out the start').toBeGreaterThan(0);
  expect(oldestSent, 'the site still sends the end').toBeLessThan(passages.length - 1);
  expect(timeline.at(-1).sources[1]).toBeGreaterThanOrEqual(oldestSent);
  return oldestSent;
}

const lines = (text: string) => text.split('\n').filter(Boolean);

export function liteDriver(page, model): Driver {
  const saves = new Map<string, string[]>();
  let open = '';
  return {
    url: () => page.url(),
    async open({ name, passages }) {
      saves.set(open, await page.evaluate(() => entries()));
      open = name;
      await page.evaluate((save) => setEntries(save), saves.get(name) ?? [passages.join('\n')]);
    },
    async send(text) {
      await page.fill('#input_text', text);
      const idle = () => page.evaluate(() => !pending_response_id);
      return (await requestMadeBy(model, () => page.click('#btnsend'), idle)).text;
    },
    async edit(index, text) {
      await page.focus('#gametext');
      const edited = lines(await page.textContent('#gametext')).with(index, text);
      await page.evaluate((textContent) => Object.assign(gametext, { textContent }).blur(), edited.join('\n'));
    },
    undo: () => page.click('#btn_actundo'),
    saved: async () => lines(await page.evaluate(() => entries().join(''))),
    redesign: () =>
      page.evaluate(() => {
        let renamed = gametext_arr;
        window.gametext_arr = undefined;
        window.entries = () => renamed;
        window.setEntries = (next) => {
          renamed = next;
          gametext.textContent = next.join('');
        };
      }),
  };
}

export function mikupadDriver(page, model): Driver {
  const editor = page.locator('textarea').first();
  const saved = async () => lines(await editor.inputValue());
  return {
    url: () => page.url(),
    open: ({ name, passages }) => page.evaluate(([name, text]) => openSession(name, text), [name, passages.join('\n')]),
    async send(text) {
      await editor.evaluate((area) => area.focus() || area.setSelectionRange(1e9, 1e9));
      await page.keyboard.insertText(`\n${text}\n`);
      const generate = () => editor.press('Control+Enter');
      return (await requestMadeBy(model, generate, () => editor.isEditable())).text;
    },
    async edit(index, text) {
      await editor.evaluate(
        (area, old) =>
          area.focus() || area.setSelectionRange(area.value.indexOf(old), area.value.indexOf(old) + old.length),
        (await saved())[index],
      );
      await page.keyboard.insertText(text);
    },
    undo: () => editor.press('Control+z'),
    saved,
    redesign: () => editor.evaluate((area) => area.removeAttribute('id')),
  };
}
