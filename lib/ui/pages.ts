import browser from 'webextension-polyfill';

/** The address of the dashboard as a full tab. */
export function dashboardUrl(story?: string, section = ''): string {
  const query = story === undefined ? '' : `?${new URLSearchParams({ story })}`;
  return browser.runtime.getURL(`/sidepanel.html${query}${section && `#${section}`}`);
}

export const openInTab = (story?: string, section?: string) =>
  browser.tabs.create({ url: dashboardUrl(story, section) });

/** Both browsers allow this only straight from a click or a shortcut. */
export function openSidePanel(windowId: number): Promise<void> {
  return import.meta.env.FIREFOX ? browser.sidebarAction.open() : chrome.sidePanel.open({ windowId });
}

/** The tab that the writer is on, or the one that the page's address names. */
export async function activeTab(): Promise<browser.Tabs.Tab | undefined> {
  const named = new URLSearchParams(location.search).get('tab');
  if (named) return browser.tabs.get(Number(named));
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  return tab;
}
