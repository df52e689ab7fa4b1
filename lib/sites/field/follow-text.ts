import type { Capacity } from '../../memory/capacity';
import { countTokens } from '../../story/tokens';
import type { Hooks, Host, Reading } from '../adapter';
import { nextTask } from '../page/next-task';
import { Patience, watchPage } from '../watch-page';
import { MARKER_TOKENS, withoutBlock } from './block';
import { BlockKeeper } from './block-keeper';
import { FreshMemory } from './fresh-memory';
import { Pace } from './pace';
import { ParagraphReader } from './paragraph-reader';
import { boxField, type TextBox } from './text-box';
import { watchTurns } from './watch-turns';

/** A page that shows its story as plain text, with no id. */
export interface TextPage {
  promptTokens: number;
  /** The story at this instant: the same array while nothing changes, and nothing if it is not on the page. */
  paragraphs(): readonly string[] | undefined;
  /** For a page on which `paragraphs` can only be roughly right. Nothing while the story is out of sight. */
  exactParagraphs?(): Promise<readonly string[] | undefined>;
  /** The story should be here, so if it is not, the site has changed. */
  expected(): boolean;
  title(): string;
  /** A paragraph of the site's own that is no part of the story. */
  skips?(paragraph: string): boolean;
  field?: { name: string; find(): TextBox | undefined };
}

const LOADING_MS = 3000;

/** The paragraphs of an editor that gives its text whole. */
export function paragraphsOf(): (text: string) => readonly string[] {
  let last = { text: '', paragraphs: [''] };
  return (text) => {
    if (text !== last.text) last = { text, paragraphs: text.split('\n') };
    return last.paragraphs;
  };
}

/** Follows such a page, and keeps a block in its field if it has one. */
export function followText(host: Host, page: TextPage, signal = host.signal): Required<Pick<Hooks, 'receive'>> {
  const find = () => page.field?.find();
  const keeper = new BlockKeeper(host, boxField(find));
  const patience = new Patience(LOADING_MS);
  const reader = new ParagraphReader(page.skips);
  const pace = new Pace();
  const fresh = new FreshMemory(
    () => checked && reader.glance(checked),
    (prepared) => keeper.setAtOnce(prepared, find()?.value),
  );
  let checked: readonly string[] | undefined;
  let shown: { paragraphs: readonly string[]; ownTokens: number } | undefined;
  let open = false;

  function capacity(ownTokens: number): Capacity {
    const limit = find()?.maxLength ?? -1;
    return {
      promptTokens: page.promptTokens,
      storyTokens: page.promptTokens * 0.75 - ownTokens,
      fieldTokens: limit < 0 ? undefined : limit / 4 - ownTokens - MARKER_TOKENS,
    };
  }

  function close(): void {
    if (open) host.show(undefined);
    open = false;
  }

  async function show(mine: NonNullable<typeof shown>): Promise<void> {
    shown = mine;
    await nextTask();
    const paragraphs = page.exactParagraphs ? await page.exactParagraphs() : mine.paragraphs;
    if (!paragraphs) {
      shown = undefined;
      return close();
    }
    const passages = await reader.read(paragraphs, () => shown === mine && !signal.aborted);
    if (!passages) return;
    if (passages.length > 0) {
      open = true;
      const place = { delivery: page.field ? 'field' : 'copy', field: page.field?.name } as const;
      const reading: Reading = { title: page.title(), passages, capacity: capacity(mine.ownTokens), ...place };
      fresh.shown(reading);
      host.show(reading);
    } else {
      // The writer is starting a new story, which must not begin with the last one's memory.
      if (open) fresh.take(undefined);
      close();
    }
  }

  function look(): void {
    const paragraphs = page.paragraphs();
    if (!paragraphs) {
      shown = undefined;
      if (!page.expected()) close();
      else if (patience.runsOut()) {
        open = true;
        host.trouble('cannot-read', 'no-story-element');
      }
      return;
    }
    patience.reset();
    check(paragraphs);
    const value = find()?.value;
    const ownTokens = Math.ceil(countTokens(withoutBlock(value ?? '')) / 100) * 100;
    const isNew = paragraphs !== shown?.paragraphs || ownTokens !== shown.ownTokens;
    if (isNew && (pace.lets(paragraphs) || fresh.isBehind)) void show({ paragraphs, ownTokens });
    keeper.check(value);
  }

  function check(paragraphs = page.paragraphs()): void {
    if (paragraphs === checked || !page.field) return;
    checked = paragraphs;
    fresh.check();
  }

  watchPage(signal, look);
  if (page.field) watchTurns(signal, find, { changed: () => check(), pressed: () => keeper.beforeTurn(find()?.value) });
  return {
    receive(held) {
      if (!page.field) return undefined;
      checked = page.paragraphs();
      fresh.take(held);
      return keeper.resume();
    },
  };
}
