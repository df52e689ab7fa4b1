// Mozilla counts any text that leaves the browser as transmitted, even to a server on the same machine.
import browser from 'webextension-polyfill';
import { InputError } from '../errors';
import { isOnThisMachine } from './address';
import { EngineError } from './engine';

/** Asks the browser for all that a server needs. It must be called straight from a click. */
export async function askPermission(url: string, { withKey = false } = {}): Promise<void> {
  const { protocol, hostname } = new URL(url);
  const data = [
    'websiteContent',
    'personalCommunications',
    ...(withKey ? (['authenticationInfo'] as const) : []),
  ] as const;
  const wanted = {
    ...(!isOnThisMachine(url) && { origins: [`${protocol}//${hostname}/*`] }),
    ...(import.meta.env.FIREFOX && { data_collection: [...data] }),
  };
  if (Object.keys(wanted).length > 0 && !(await browser.permissions.request(wanted))) {
    throw new InputError('server.notAllowed', { host: hostname });
  }
}

/** Firefox lets the writer take that consent back, and leaves it to the extension to obey. */
export async function checkDataConsent(url: string): Promise<void> {
  if (!import.meta.env.FIREFOX) return;
  const { data_collection = [] } = await browser.permissions.getAll();
  if (!data_collection.includes('websiteContent')) {
    throw new EngineError('forbidden', 'server.notAllowed', { host: new URL(url).hostname });
  }
}
