import type { Page } from 'playwright-core';
import { EngineError } from '../../lib/engines/engine';
import type { Host } from '../../lib/engines/host/host';
import type { Picker } from '../../lib/engines/picker';
import { type Answer, failure, remote } from '../../lib/platform/rpc';

/** The model picker and the engine host, reached from one of the extension's own pages, in either browser. */
export function enginesOf(page: Pick<Page, 'evaluate'>) {
  const at = <Service extends object>(to: string) =>
    remote<Service>(
      async (call) =>
        (await page.evaluate((message) => chrome.runtime.sendMessage<unknown, Answer | undefined>(message), {
          to,
          ...call,
        })) ?? failure(`Nothing answers at ${to}.`),
      { EngineError },
    );
  const picker = at<Picker>('model-picker');
  const model = async (id: string) => (await picker.view()).models.find((other) => other.id === id);

  /** Downloads to the end, however it ends. The host is running afterwards. */
  async function download(id: string) {
    await picker.download(id);
    while ((await model(id))?.state === 'downloading') await new Promise((resolve) => setTimeout(resolve, 100));
    return model(id);
  }

  return { picker, host: at<Host>('engine-host'), model, download };
}
