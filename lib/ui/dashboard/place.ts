import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { activeTab } from '../pages';

/** The part of the dashboard on show. It lives in the address, so links, reloading and Back all work. */
export function useSection(): string {
  const [section, setSection] = useState(location.hash.slice(1));
  useEffect(() => {
    const follow = () => setSection(location.hash.slice(1));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return section;
}

/** The story that the address names. Without one, the dashboard follows the tab that the writer is on. */
export const namedStory = new URLSearchParams(location.search).get('story') ?? undefined;

export function useActiveTabId(): number | undefined {
  const [tabId, setTabId] = useState<number>();
  useLayoutEffect(() => {
    const follow = async () => setTabId((await activeTab())?.id);
    follow();
    browser.tabs.onActivated.addListener(follow);
    return () => browser.tabs.onActivated.removeListener(follow);
  }, []);
  return tabId;
}

/** The way down to a summary that the map or a search points at. With `toText`, that summary opens too. */
export const revealed = signal<{ path: string[]; toText: boolean }>();
