import type { Room } from '../../memory/room';
import { paragraphsToPassages, splitLines } from '../../story/files/prose';
import { countTokens } from '../../story/tokens';
import type { Hooks, Host } from '../adapter';
import { nextTask } from '../page/next-task';
import { Rereader } from '../request/rereader';
import { Patience, watchPage } from '../watch-page';
import { MARKER_TOKENS, withoutBlock } from './block';
import { BlockKeeper } from './block-keeper';
import { Pace } from './pace';
import { boxField, type TextBox } from './text-box';

/** A page that shows its story as plain text, with no id. */
export interface TextPage {
  promptTokens: number;
  /** Nothing if it is not on the page. */
  story(): string | undefined;
  /** The story should be here, so if it is not, the site has changed. */
  expected(): boolean;
  title(): string;
  /** A paragraph of the site's own that is no part of the story. */
  skips?(paragraph: string): boolean;
  field?: { name: string; find(): TextBox | undefined };
}

const LOADING_MS = 3000;

/** Follows such a page, and keeps a block in its field if it has one. */
export function followText(host: Host, page: TextPage, signal = host.signal): Required<Pick<Hooks, 'receive'>> {
  const find = () => page.field?.find();
  const keeper = new BlockKeeper(host, boxField(find));
  const patience = new Patience(LOADING_MS);
  const reader = new Rereader((text) => paragraphsToPassages(splitLines(text).filter((line) => !page.skips?.(line))));
  const pace = new Pace();
  let shown: { text: string; ownTokens: number } | undefined;
  let open = false;

  function room(ownTokens: number): Room {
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

  async function show(text: string, ownTokens: number): Promise<void> {
    const mine = { text, ownTokens };
    shown = mine;
    await nextTask();
    await reader.readAhead(() => shown?.text ?? text);
    if (shown !== mine || signal.aborted) return;
    const passages = reader.read(text);
    if (passages.length > 0) {
      open = true;
      const delivery = page.field ? 'field' : 'copy';
      host.show({ title: page.title(), passages, room: room(ownTokens), delivery, field: page.field?.name });
    } else {
      // The writer is starting a new story, which must not begin with the last one's memory.
      if (open) void keeper.set(undefined);
      close();
    }
  }

  function look(): void {
    const text = page.story();
    if (text === undefined) {
      shown = undefined;
      if (!page.expected()) close();
      else if (patience.runsOut()) {
        open = true;
        host.trouble('cannot-read', 'no-story-element');
      }
      return;
    }
    patience.reset();
    const value = find()?.value;
    const ownTokens = Math.ceil(countTokens(withoutBlock(value ?? '')) / 100) * 100;
    const lines = (text !== shown?.text || ownTokens !== shown.ownTokens) && splitLines(text);
    if (lines && pace.lets(lines)) void show(text, ownTokens);
    keeper.check(value);
  }

  watchPage(signal, look);
  return { receive: (handed) => (page.field ? keeper.set(handed) : undefined) };
}
