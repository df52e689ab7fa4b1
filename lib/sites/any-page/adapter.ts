import type { Adapter, Host } from '../adapter';
import { followText, type TextPage } from '../field/follow-text';
import { askToPoint } from './pointer';
import { selectorOf } from './selector';

/** Where the writer pointed, kept for the origin. */
interface Places {
  story: string;
  field?: string;
  /** The page that they pointed on. On the site's other pages, there may well be no story. */
  path: string;
}

/** Nothing is known of the site's model, so this is what a small one holds. */
const PROMPT_TOKENS = 4000;

function pageAt(places: Places, signal: AbortSignal): TextPage {
  let rendered: { element: Element; text: string } | undefined;
  // `innerText` lays the page out, so it is asked for only after a change.
  const observer = new MutationObserver(() => {
    rendered = undefined;
  });
  signal.addEventListener('abort', () => observer.disconnect());

  function story(): string | undefined {
    const element = document.querySelector(places.story);
    if (element instanceof HTMLTextAreaElement) return element.value;
    if (!(element instanceof HTMLElement)) return undefined;
    if (rendered?.element !== element) {
      observer.disconnect();
      observer.observe(element, { subtree: true, childList: true, characterData: true });
      // Out of sight, it would give its text with no line breaks.
      if (!element.checkVisibility()) return undefined;
      // biome-ignore lint/performance/useDomNodeTextContent: only the layout says where a paragraph ends
      rendered = { element, text: element.innerText };
    }
    return rendered.text;
  }

  function find(): HTMLTextAreaElement | undefined {
    const box = places.field && document.querySelector(places.field);
    return box instanceof HTMLTextAreaElement ? box : undefined;
  }

  return {
    promptTokens: PROMPT_TOKENS,
    story,
    expected: () => location.pathname === places.path && !document.querySelector(places.story),
    title: () => document.title || location.host,
    field: places.field ? { name: find()?.labels[0]?.textContent?.trim().slice(0, 40) || 'Memory', find } : undefined,
  };
}

function follow(host: Host, places: Places) {
  const controller = new AbortController();
  const signal = AbortSignal.any([host.signal, controller.signal]);
  const { receive } = followText(host, pageAt(places, signal), signal);
  return { receive, stop: () => controller.abort() };
}

const anyPage: Adapter = async (host) => {
  const { places } = (await host.kept()) as { places?: Places };
  let following = places && follow(host, places);
  let pointing = false;
  if (!following) host.show(undefined);

  async function point(): Promise<void> {
    pointing = true;
    const pointed = await askToPoint(host.signal);
    pointing = false;
    if (!pointed) return;
    const chosen: Places = {
      story: selectorOf(pointed.story),
      field: pointed.field && selectorOf(pointed.field),
      path: location.pathname,
    };
    host.keep('places', chosen);
    await following?.receive(undefined);
    following?.stop();
    following = follow(host, chosen);
  }

  return {
    receive: (handed) => following?.receive(handed),
    command: (name) => void (name === 'point' && !pointing && point()),
  };
};

export default anyPage;
