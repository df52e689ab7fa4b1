/** A model's thinking, in every form that it takes. Used on stories and on the replies of our own model alike. */

/** What opens and closes thinking where the writer has set their own, as SillyTavern and KoboldAI Lite allow. */
export interface ThinkingTags {
  readonly open: string;
  readonly close: string;
}

export interface ThinkingMark {
  readonly start: number;
  readonly end: number;
  readonly opens: boolean;
}

export interface ThinkingOptions {
  readonly tags?: ThinkingTags | undefined;
  /** For text that holds more than one reply, where a mark without its partner must not take the rest with it. */
  readonly pairedOnly?: boolean;
}

const NAME = '(?:(?:seed|mm):)?(?:think|thinking|thought|reasoning)';
const OPENS = String.raw`<${NAME}(?:\s[^<>=]{1,40}=[^<>]{0,200})?>|\[THINK\]|◁think▷|<\|channel>thought|<\|channel\|>analysis|<\|(?:begin_of_thought|START_THINKING)\|>`;
const CLOSES = String.raw`</${NAME}>|\[/THINK\]|◁/think▷|<channel\|>|<\|channel\|>final<\|message\|>|<\|(?:end_of_thought|END_THINKING)\|>`;
const MARKS = new RegExp(`(${OPENS})|${CLOSES}`, 'gi');

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Every opening and closing mark, in order. */
export function thinkingMarks(text: string, tags?: ThinkingTags): ThinkingMark[] {
  const marks = [...text.matchAll(MARKS)].map(({ 0: mark, 1: opener, index }) => ({
    start: index,
    end: index + mark.length,
    opens: opener !== undefined,
  }));
  const [open, close] = [tags?.open.trim(), tags?.close.trim()];
  if (!open || !close || !text.includes(open)) return marks;
  // The writer's tags may be ordinary text, such as "Thoughts:" and "---", so they count only as a pair that opens a line.
  const pair = new RegExp(`^[ \\t]*${literal(open)}(?:(?!${literal(open)})[^])*?${literal(close)}`, 'gm');
  for (const { 0: found, index } of text.matchAll(pair)) {
    const end = index + found.length;
    if (marks.some((mark) => mark.start < end && mark.end > index)) continue;
    marks.push({ start: index, end: index + 1, opens: true }, { start: end - close.length, end, opens: false });
  }
  return marks.sort((a, b) => a.start - b.start);
}

/**
 * Where the thinking is, marks included. Some chat templates open it themselves, so a closing mark alone ends thinking
 * that began with the text. Thinking that is never closed was cut off, and runs to the end.
 */
export function thinkingRanges(text: string, { tags, pairedOnly }: ThinkingOptions = {}): [number, number][] {
  let ranges: [number, number][] = [];
  let opened: number | undefined;
  for (const { start, end, opens } of thinkingMarks(text, tags)) {
    if (opens) {
      if (opened === undefined || pairedOnly) opened = start;
      continue;
    }
    if (opened !== undefined) ranges.push([opened, end]);
    else if (!pairedOnly) ranges = [[0, end]];
    opened = undefined;
  }
  if (opened !== undefined && !pairedOnly) ranges.push([opened, text.length]);
  return ranges;
}

/** The text without its thinking, and otherwise as it was: not trimmed. */
export function withoutThinking(text: string, options?: ThinkingOptions): string {
  let [kept, from] = ['', 0];
  for (const [start, end] of thinkingRanges(text, options)) {
    kept += text.slice(from, start);
    from = end;
  }
  return kept + text.slice(from);
}
