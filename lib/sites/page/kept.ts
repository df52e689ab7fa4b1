import { browser } from 'wxt/browser';
import { newLock } from '../../platform/lock';

const MAX_LENGTH = 1_000_000;
const storageKey = `kept:${location.origin}`;

/** What a private window keeps lasts as long as its page. */
let inPrivate: Record<string, unknown> | undefined;
const lock = newLock();

async function read(): Promise<Record<string, unknown>> {
  return inPrivate ?? ((await browser.storage.local.get(storageKey))[storageKey] as Record<string, unknown>) ?? {};
}

/** The adapter's own notes for this origin, which are the only storage that a page can reach. */
export const kept = (): Promise<Record<string, unknown>> => lock(read);

export function keep(key: string, value: unknown): void {
  lock(async () => {
    const json = JSON.stringify({ ...(await read()), [key]: value });
    if (json.length > MAX_LENGTH) return;
    if (browser.extension.inIncognitoContext) inPrivate = JSON.parse(json);
    else await browser.storage.local.set({ [storageKey]: JSON.parse(json) });
  }).catch(() => undefined);
}
