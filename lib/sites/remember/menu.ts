import { browser } from 'wxt/browser';
import { i18n } from '#i18n';
import { newLock } from '../../platform/lock';
import { allowedSites, patternOf } from '../allow';
import { LOCAL_HOSTS, namedHosts } from '../list';

const ID = 'remember-selection';

async function createItem(): Promise<void> {
  const allowed = Object.keys(await allowedSites()).map(patternOf);
  await browser.contextMenus.removeAll();
  browser.contextMenus.create({
    id: ID,
    title: i18n.t('remember.menu'),
    contexts: ['selection'],
    documentUrlPatterns: [...LOCAL_HOSTS, ...namedHosts(), ...allowed],
  });
}

/** Keeps Remember This in the context menu of the sites that we run on. Firefox for Android has no such menu. */
export function onMenuClick(listener: (tabId: number, selected?: string) => void): void {
  if (!browser.contextMenus) return;
  const lock = newLock();
  const update = () => void lock(createItem);
  browser.runtime.onInstalled.addListener(update);
  browser.runtime.onStartup.addListener(update);
  browser.permissions.onAdded.addListener(update);
  browser.storage.onChanged.addListener(({ sites }) => sites && update());
  browser.contextMenus.onClicked.addListener(({ menuItemId, selectionText }, tab) => {
    if (menuItemId === ID && tab?.id !== undefined) listener(tab.id, selectionText);
  });
}
