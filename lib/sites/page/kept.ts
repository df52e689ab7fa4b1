import { browser } from 'wxt/browser';

const MAX_LENGTH = 1_000_000;
const storageKey = `kept:${location.origin}`;

/** What a private window keeps lasts as long as its page. */
let inPrivate: Record<string, unknown> | undefined;
let writing = Promise.resolve();

async function read(): Promise<Record<string, unknown>> {
  return inPrivate ?? ((await browser.storage.local.get(storageKey))[storageKey] as Record<string, unknown>) ?? {};
}

/** The adapter's own notes for this origin, which are the only storage that a page can reach. */
export const kept = (): Promise<Record<string, unknown>> => writing.then(read);

export function keep(key: string, value: unknown): void {
  writing = writing
    .then(async () => {
      const json = JSON.stringify({ ...(await read()), [key]: value });
      if (json.length > MAX_LENGTH) return;
      if (browser.extension.inIncognitoContext) inPrivate = JSON.parse(json);
      else await browser.storage.local.set({ [storageKey]: JSON.parse(json) });
    })
    .catch(() => undefined);
}
