import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Tavern } from './sillytavern';

// biome-ignore lint/suspicious/noExplicitAny: the app's whole scripting interface, of which the tests use odd corners.
declare const SillyTavern: { getContext(): any };
declare let replied: boolean;

/** Loads the app in a Playwright or Puppeteer page, and returns what a writer can do there. */
export async function visitSillyTavern(page: Page, tavern: Tavern) {
  async function until(test: () => unknown): Promise<void> {
    for (const deadline = Date.now() + 60_000; !(await page.evaluate(`Boolean((${test})())`)); await pause(20)) {
      if (Date.now() > deadline) throw new Error(`SillyTavern never reached ${test}`);
    }
  }
  const connected = () => until(() => SillyTavern.getContext().onlineStatus !== 'no_connection');
  const click = (selector: string) =>
    page.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.click(), selector);
  const command = (text: string) =>
    page.evaluate(async (text) => (await SillyTavern.getContext().executeSlashCommandsWithOptions(text)).pipe, text);

  /** Does something that makes the app call its model, waits for the reply to land, and returns the whole prompt. */
  async function generate(action: () => Promise<unknown>) {
    const before = tavern.model.requests.length;
    await page.evaluate(() => {
      Object.assign(window, { replied: false });
      SillyTavern.getContext().eventSource.once('character_message_rendered', () => {
        replied = true;
      });
    });
    await action();
    await until(() => replied && !document.body.dataset.generating && !document.body.dataset.swiping);
    await page.evaluate(() => SillyTavern.getContext().saveChat());
    return tavern.model.requests[before]?.text ?? '';
  }

  const type = (selector: string, text: string) =>
    page.evaluate(
      ({ selector, text }) => {
        const box = document.querySelector(selector) as HTMLTextAreaElement;
        box.value = text;
        box.dispatchEvent(new Event('input', { bubbles: true }));
      },
      { selector, text },
    );

  await page.goto(tavern.url);
  await until(() => {
    try {
      return SillyTavern.getContext().eventSource.autoFireLastArgs.has('app_ready');
    } catch {
      return false;
    }
  });
  await connected();

  return {
    page,
    until,
    click,
    command,
    generate,
    /** Opens one of Seraphina's chats, after writing it if there are `messages`. */
    async open(name: string, messages?: (string | object)[]) {
      if (messages) tavern.writeChat(name, messages);
      await page.evaluate(async (name) => {
        const { characters, selectCharacterById } = SillyTavern.getContext();
        const seraphina = characters.findIndex((character: { name: string }) => character.name === 'Seraphina');
        // The app ignores the choice while it is saving a chat.
        while (Number(SillyTavern.getContext().characterId) !== seraphina) {
          await selectCharacterById(seraphina);
          await new Promise((resume) => setTimeout(resume, 20));
        }
        await SillyTavern.getContext().openCharacterChat(name);
      }, name);
    },
    send: (text: string) => generate(() => type('#send_textarea', text).then(() => click('#send_but'))),
    swipe: () => generate(() => click('.last_mes .swipe_right')),
    regenerate: () => generate(() => click('#option_regenerate')),
    /** With the app's own editor. */
    async edit(index: number, text: string) {
      await command(`/chat-jump ${index}`);
      await click(`.mes[mesid="${index}"] .mes_edit`);
      await until(() => document.querySelector('#curEditTextarea'));
      await type('#curEditTextarea', text);
      await click(`.mes[mesid="${index}"] .mes_edit_done`);
      await until(() => !document.querySelector('#curEditTextarea'));
      await page.evaluate(() => SillyTavern.getContext().saveChat());
    },
    /** `custom` is chat completion and `generic` is text completion. */
    async useApi(api: 'custom' | 'generic') {
      await command(`/api quiet=true ${api}`);
      await connected();
    },
  };
}
