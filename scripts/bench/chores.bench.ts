import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { BackupFile } from '../../lib/store/backup-file';
import { launch } from '../../tests/support/chromium';
import { serve } from '../../tests/support/loopback';
import { button, confirm, fillSettings, goTo } from '../../tests/support/pages';
import { bigStories, timeWithServer } from './big-stories';
import type { Row } from './index';
import { novelMessages } from './novel-messages';
import { sendingTab } from './sending-tab';

/** A backup of ten copies of a summarised story, each from a site of its own, and of 300 chats cut from it. */
function libraryFrom({ stories: [story], summaries, ...rest }: BackupFile): string {
  const place = (n: number) => ({ id: `${n}`, source: `${n}`, origin: `https://site${n % 10}.test`, updatedAt: -n });
  const large = Array.from({ length: 10 }, (_, n) => ({ ...story, ...place(n), title: `Omnibus ${n}` }));
  const chats = Array.from({ length: 300 }, (_, n) => ({
    ...{ ...story, ...place(10 + n), title: `Chat ${n}` },
    passages: story?.passages.slice(n * 40, n * 40 + 200).map(({ text }) => ({ text: `${text} (${n})` })),
  }));
  return JSON.stringify({
    ...rest,
    stories: [...large, ...chats],
    summaries: large.flatMap(({ id, origin }) => summaries.map((summary) => ({ ...summary, origin, stories: [id] }))),
  });
}

/** The dashboard's heavy work, as clicked, and how long each keeps a send from another tab waiting. */
export default async function chores({ data }: { data: string }): Promise<Row[]> {
  const files = bigStories(data);
  const store = join(files.folder, 'store.json');
  await timeWithServer(files.omnibus, '--store', store);
  const library = files.write('library.json', libraryFrom(JSON.parse(readFileSync(store, 'utf8'))));

  const [extension, server] = await Promise.all([launch(), serve((_, response) => response.end())]);
  try {
    const during = await sendingTab(extension, server.origin, novelMessages(data, 300));
    const page = await extension.open('sidepanel.html#library');
    const rows: Row[] = [];
    async function row(what: string, work: () => Promise<unknown>) {
      const { ms, waited } = await during(work);
      rows.push({ what, figure: `${(ms / 1000).toFixed(1)} s; a send waited ${waited.toFixed()} ms` });
    }
    const timeline = () => page.locator('ol[aria-label=Timeline] > li').first().waitFor();
    const choose = (file: string) => page.getByLabel('Import a File').setInputFiles(file);
    const download = (click: () => Promise<unknown>) => Promise.all([page.waitForEvent('download'), click()]);
    const shelved = (title: string) => page.getByRole('link', { name: title, exact: true });

    for (const name of ['japanese', 'chat', 'omnibus'] as const) {
      await goTo(page, 'Library');
      await row(`Importing the ${name} file`, () => choose(files[name]).then(timeline));
    }
    await button(page, 'Edit').nth(2).click();
    await page.getByRole('dialog').getByRole('textbox').fill('It all came to pass.');
    await row('Editing a summary of the omnibus', () => confirm(page, 'Save'));
    for (const Method of ['Chapters', 'Layers', 'Rolling']) {
      await goTo(page, 'Settings');
      await row(`Switching it to ${Method}`, () => fillSettings(page, { Method }));
    }
    await goTo(page, 'Library');

    await row('Importing a backup of 310 stories', () =>
      choose(library).then(() => page.getByText('Imported').waitFor()),
    );
    await row('Listing them', () => page.reload().then(() => shelved('Omnibus 0').waitFor()));
    await row('Backing them all up', () => download(() => button(page, 'Back Up All').click()));
    await button(page, 'Forget Omnibus 9').click();
    await row('Forgetting an omnibus', () => confirm(page, 'Forget'));
    await row('Opening one', () => shelved('Omnibus 1').click().then(timeline));
    await button(page, 'Export Omnibus 1').click();
    await row('Backing it up', () => download(() => confirm(page, 'Export')));
    await goTo(page, 'Library');
    await shelved('Chat 0').click();
    await button(page, 'Continue From…').click();
    await page.getByLabel('The earlier story').selectOption('3');
    await row('Continuing a chat from one', () => confirm(page, 'Continue'));
    return rows;
  } finally {
    await Promise.all([extension.close(), server.close()]);
    for (const folder of [files.folder, extension.profile]) rmSync(folder, { recursive: true, force: true });
  }
}
