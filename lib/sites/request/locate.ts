import { type Passage, withSpeaker } from '../../story/passage';

/** Where a passage stands in a prompt. One that was not found there has no length. */
interface PromptPosition {
  start: number;
  end: number;
}

export interface Located {
  /** The oldest passage that the prompt holds any of. `places` starts with it. */
  first: number;
  places: PromptPosition[];
  /** The page has cut off the story's start. */
  cut: boolean;
  /** The oldest passage is all there, and so is any marker that opens it. */
  opened: boolean;
}

/** Enough of a passage's end to be sure of it. */
const TELLING = 40;
/** The most that a template puts between two passages. */
const BETWEEN = 200;
const MISSES = 3;

const isSpace = (code: number) => code <= 32 || code === 0xa0 || code === 0x3000;

/** How far back `text` and the prompt agree, from their ends, whatever their spacing. */
function matchBack(prompt: string, end: number, text: string): { start: number; left: number } {
  let [i, j, start] = [end, text.length, end];
  while (j > 0) {
    if (isSpace(text.charCodeAt(j - 1))) j--;
    else if (i > 0 && isSpace(prompt.charCodeAt(i - 1))) i--;
    else if (i > 0 && prompt[i - 1] === text[j - 1]) {
      start = --i;
      j--;
    } else break;
  }
  return { start, left: j };
}

function findBefore(prompt: string, before: number, text: string, near: number) {
  const ending = /\S{1,12}$/.exec(text.slice(-12))?.[0];
  // A short line could be anywhere, even in the page's own memory, so it counts only where it is expected.
  const floor = text.length < TELLING ? before - near : 0;
  for (let at = before; ending && at >= ending.length; ) {
    const found = prompt.lastIndexOf(ending, at - ending.length);
    if (found < 0 || found + ending.length < floor) break;
    at = found + ending.length;
    const { start, left } = matchBack(prompt, at, text);
    const adjoins = before - at < 4 && text.length - left >= ending.length;
    if (left === 0 || text.length - left >= TELLING || adjoins) return { start, end: at, left };
    at--;
  }
  return undefined;
}

/**
 * Finds the story in a prompt that the page has built from it, working back from the end. Around and among the
 * passages there may be template markers, the page's own memory and an author's note, and the oldest may be cut short.
 */
export function locate(prompt: string, passages: readonly Passage[]): Located | undefined {
  const places: PromptPosition[] = [];
  let [before, near, first, left] = [prompt.length, prompt.length, passages.length, 0];
  for (let i = passages.length - 1; i >= 0 && first - i <= MISSES; i--) {
    const text = withSpeaker(passages[i] ?? { text: '' });
    const found = findBefore(prompt, before, text, near);
    if (!found) {
      near += text.length + BETWEEN;
      continue;
    }
    for (; first > i + 1; first--) places.push({ start: before, end: before });
    places.push({ start: found.start, end: found.end });
    [before, near, first, left] = [found.start, found.left + BETWEEN, i, found.left];
  }
  const [oldest] = places.reverse();
  if (!oldest) return undefined;
  const cut = first > 0 || left > TELLING;
  // The page's own memory may happen to end as the text that was cut off does, if only with a full stop.
  const chance = cut ? /^.{0,8}\n/.exec(prompt.slice(oldest.start, oldest.start + 10)) : null;
  oldest.start += chance?.[0].length ?? 0;
  oldest.end = Math.max(oldest.start, oldest.end);
  return { first, places, cut, opened: left === 0 };
}
