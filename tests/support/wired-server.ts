import { onTestFinished } from 'vitest';
import { modelFiles } from '../../lib/engines/model-files';
import { PROVIDERS } from '../../lib/engines/providers';
import { addServer, openServer } from '../../lib/engines/saved-servers';
import { mockProvider } from './mock-providers';
import { until, wiredBackground } from './wired-background';

/** The wired background with a mock provider chosen and tested. Import `fake-indexeddb/auto` first, for saved servers. */
export async function wiredServer(kind, { reads = true, ...options } = {}) {
  const wired = await wiredBackground({ connect: openServer });
  const mock = await mockProvider(kind, options);
  mock.model.reads = reads;
  onTestFinished(() => Promise.all([mock.close(), modelFiles.servers.clear()]));
  const provider = kind in PROVIDERS ? kind : undefined;
  const { models } = await addServer({ url: mock.url, key: mock.key, consent: true, provider });
  const model = models.find(({ elsewhere }) => !elsewhere).id;
  const reading = () => wired.ask.readingTest({ model });
  await wired.ask.changeSettings({ set: { model } });
  await until(async () => (await reading()).state).toMatch(/^(tested|fault)$/);
  await until(() => wired.background.library.scheduler.working).toBe(false);
  return { ...wired, mock, model, reading };
}

/** Resolves once the scheduler has looked at the plans and has nothing under way. */
export async function idle({ library: { scheduler } }) {
  scheduler.wake();
  await new Promise((resolve) => setTimeout(resolve, 30));
  await until(() => scheduler.working).toBe(false);
}
