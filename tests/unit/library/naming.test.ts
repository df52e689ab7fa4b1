import { expect, it } from 'vitest';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { asTavernFile, longChat } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const titles = async ({ ask }) => (await ask.library()).map(({ title }) => title);

it('keeps the writer’s name through the site’s own, a restart and an export, until it is emptied', async () => {
  const wired = await wiredBackground();
  const page = wired.tab();
  await page.show('Harbour', longChat(8));
  const story = await page.id();
  await wired.ask.rename({ story, name: ' The\nLong  Ferry ' });
  await page.show('Harbour', longChat(10));
  expect((await page.view()).title).toBe('The Long Ferry');
  const again = await wired.restart();
  expect(await titles(again)).toEqual(['The Long Ferry']);
  expect((await again.ask.exportMemory({ story, format: 'markdown' })).name).toContain('The Long Ferry');
  await again.ask.rename({ story, name: '' });
  expect(await titles(again)).toEqual(['Harbour']);
});

it('keeps it when the file comes again, and takes the later name from a backup', async () => {
  const [here, there] = [await wiredBackground(), await wiredBackground()];
  const { story } = await here.importText('chat.jsonl', asTavernFile(longChat(8)));
  const backUpAs = async (name) => {
    await here.ask.rename({ story, name });
    return writeBackupFile(here.store);
  };
  const [first, second] = [await backUpAs('First'), await backUpAs('Second')];
  await here.importText('chat.jsonl', asTavernFile(longChat(10)));
  await here.importText('backup.json', first);
  expect(await titles(here)).toEqual(['Second']);
  await there.importText('backup.json', first);
  expect((await there.ask.story({ story })).title).toBe('First');
  await there.importText('backup.json', second);
  expect([...(await titles(there)), (await there.ask.story({ story })).title]).toEqual(['Second', 'Second']);
});
