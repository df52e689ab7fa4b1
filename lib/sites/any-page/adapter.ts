import type { Adapter, Host } from '../adapter';
import { followText, paragraphsOf, type TextPage } from '../field/follow-text';
import { askToPoint } from './pointer';
import type { PointerWords } from './pointer-words';
import { Rows } from './rows';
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
  const split = paragraphsOf();
  const rows = new Rows();
  signal.addEventListener('abort', () => rows.close());
  const story = () => document.querySelector(places.story);

  function paragraphs(): readonly string[] | undefined {
    const element = story();
    if (element instanceof HTMLTextAreaElement) return split(element.value);
    return element instanceof HTMLElement ? rows.rough(element) : undefined;
  }

  function find(): HTMLTextAreaElement | undefined {
    const box = places.field && document.querySelector(places.field);
    return box instanceof HTMLTextAreaElement ? box : undefined;
  }

  return {
    promptTokens: PROMPT_TOKENS,
    paragraphs,
    exactParagraphs: async () => (story() instanceof HTMLTextAreaElement ? paragraphs() : rows.exact()),
    expected: () => location.pathname === places.path && !story(),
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

  async function point(words: PointerWords): Promise<void> {
    pointing = true;
    const pointed = await askToPoint(host.signal, words);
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
    receive: (held) => following?.receive(held),
    command: (name, words) => void (name === 'point' && !pointing && point(words)),
  };
};

export default anyPage;
