import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { TabView } from '../../protocol/views';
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

const HALF_DONE = 'dialog[open], [data-unsaved], main :required:valid';

/** Stays with a story while something typed for it is unsaved, though the writer has gone to another tab. */
export function useHeld(view: TabView | undefined): TabView | undefined {
  const shown = useRef(view);
  const [, redraw] = useState({});
  const held =
    view?.story?.id !== shown.current?.story?.id && !!shown.current?.story && !!document.querySelector(HALF_DONE);
  if (!held) shown.current = view;
  useEffect(() => {
    if (!held) return;
    const timer = setInterval(() => redraw({}), 300);
    return () => clearInterval(timer);
  }, [held]);
  return shown.current;
}

/** The way down to a summary that the map or a search points at. With `toText`, that summary opens too. */
export const revealed = signal<{ path: string[]; toText: boolean }>();
