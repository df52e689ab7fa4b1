import browser from 'webextension-polyfill';

/** The address of the dashboard as a full tab. */
export function dashboardUrl(story?: string, section = ''): string {
  const query = story === undefined ? '' : `?${new URLSearchParams({ story })}`;
  return browser.runtime.getURL(`/sidepanel.html${query}${section && `#${section}`}`);
}

export const openInTab = (story?: string, section?: string) =>
  browser.tabs.create({ url: dashboardUrl(story, section) });

/** Firefox for Android has no shortcuts or context menu, and a tablet may have no keys to press. */
export const isByTouch = () => !browser.commands || matchMedia('(pointer: coarse)').matches;

/** Beside the page, which browsers allow only straight from a click or a shortcut. With no side panel, as a tab. */
export function openDashboard(windowId: number, story?: string): Promise<unknown> {
  if (!import.meta.env.FIREFOX) return chrome.sidePanel.open({ windowId });
  return browser.sidebarAction ? browser.sidebarAction.open() : openInTab(story);
}

/** The tab that the writer is on, or the one that the page's address names. */
export async function activeTab(): Promise<browser.Tabs.Tab | undefined> {
  const named = new URLSearchParams(location.search).get('tab');
  if (named) return browser.tabs.get(Number(named));
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  if (browser.windows || (tab && tab.id !== (await browser.tabs.getCurrent())?.id)) return tab;
  // On a phone our page takes the place of the one that it is about.
  const others = (await browser.tabs.query({})).filter(
    ({ id, url, incognito }) =>
      id !== tab?.id && incognito === (tab?.incognito ?? false) && !url?.startsWith(browser.runtime.getURL('')),
  );
  return others.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
}
