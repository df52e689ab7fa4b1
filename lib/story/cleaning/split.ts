/** From one message, or one run of paragraphs, to its pieces. Nothing here looks at any other message. */
import type { RE2JS } from 're2js';
import type { Passage } from '../passage';
import { thinkingRanges } from '../thinking';
import { splitChoices } from './choices';
import { closingTags, splitBracketTags, splitHtml, splitImages } from './html';
import { splitOutOfCharacter } from './out-of-character';
import { splitFences, splitGauges, splitPanels } from './panels';
import { splitByPattern } from './patterns';
import { cutAt, hasWords, NEVER, PARAGRAPH, type Piece, refine } from './pieces';

/** A piece in its place. It is left out if it has a reason, and `repeats` nearby replies show one of its signs. */
export interface Placed extends Pick<Piece, 'text' | 'reason'> {
  readonly signs: readonly string[];
  readonly repeats: number;
}

/** Most text has none of these, and is passed over at the cost of one search. */
const MAY_HOLD =
  /[<[{&`|｜│•·◁【（〔『《：─-╿\u2029]|~~~|\(\(|\([^()\n]{1,30}\d|\b(?:ooc|a\/n|retcon|hrp)\b|out.of.character|note[: ]\W|s note|ООС|вне роли|^[^\n:"“]{1,48}(?::| = |\d ?[%/]| [+-]\d)|^\W{0,3}(?:\d|[a-h][.)]|\*\*|__|#)|^\s*(?:[-+>(=]|— .*—$|\* |\/[/o]|[\u2190-\u2bff\ud83c-\ud83e])/im;

/** Nothing, for a text that is story from end to end. */
export function split(passage: Passage, patterns: readonly RE2JS[]): Placed[] | undefined {
  const { by, speaker, cuts = [] } = passage;
  const mayHold = MAY_HOLD.test(passage.text) || patterns.some((pattern) => pattern.test(passage.text));
  if (cuts.length === 0 && !mayHold) return undefined;
  let { text } = passage;
  const unsent = cuts.map(([start, end, replacement]): Piece => {
    const cut = text.slice(start, end);
    text = text.slice(0, start) + replacement + text.slice(end);
    return { text: cut, reason: 'site' };
  });

  let pieces = cutAt(text, thinkingRanges(text, { pairedOnly: by === 'writer' }), 'thinking');
  for (const pattern of patterns) pieces = refine(pieces, (part) => splitByPattern(part, pattern));
  pieces = refine(pieces, splitFences);
  pieces = refine(pieces, splitImages);
  pieces = refine(pieces, splitBracketTags);
  const closed = closingTags(text);
  pieces = refine(pieces, (part) => splitHtml(part, closed));
  pieces = refine(pieces, (part) => splitOutOfCharacter(part, by ?? (speaker ? 'model' : 'prose')));
  if (by !== 'writer') pieces = refine(pieces, splitChoices);
  pieces = refine(pieces, splitPanels);
  pieces = refine(pieces, splitGauges);
  const isUntouched = cuts.length === 0 && pieces.every(({ reason }) => !reason);
  if (isUntouched && pieces.map((piece) => piece.text).join('') === text) return undefined;
  return placed([...pieces, ...unsent], by !== undefined);
}

function placed(pieces: readonly Piece[], isMessage: boolean): Placed[] {
  const isStory = ({ reason, frame, text }: Piece) => !reason && !frame && hasWords(text);
  const [first, last] = [pieces.findIndex(isStory), pieces.findLastIndex(isStory)];
  return pieces.map(({ text, reason, frame, doubt }, at) => {
    // An element that stands beside the story in reply after reply, with nobody speaking in it, is a panel.
    const isBeside =
      isMessage && first >= 0 && (at < first || at > last) && (frame?.startsWith('details') || !/["“«「]/.test(text));
    if (frame && !reason && isBeside) return { text, reason: 'status', signs: [`frame ${frame}`], repeats: 2 };
    if (!doubt) return { text, reason, signs: [], repeats: 0 };
    const { start, middle, end } = doubt.repeats;
    // Prose has no replies, so it has no edges and no habits.
    if (!isMessage) return { text, reason, signs: [], repeats: middle === 0 ? 0 : NEVER };
    const alone = end === 0 ? 0 : start;
    const repeats = first < 0 ? alone : at < first ? start : at > last ? end : middle;
    return { text, reason, signs: repeats === NEVER ? [] : doubt.signs, repeats };
  });
}

/** The pieces of each paragraph of a run. */
export function splitRun(passages: readonly Passage[], patterns: readonly RE2JS[]): (Placed[] | undefined)[] {
  const text = passages.map((passage) => passage.text.replaceAll(PARAGRAPH, '\n')).join(PARAGRAPH);
  const pieces = split({ text, speaker: passages[0]?.speaker }, patterns);
  const each: Placed[][] = [[]];
  for (const piece of pieces ?? []) {
    for (const [at, part] of piece.text.split(PARAGRAPH).entries()) {
      if (at > 0) each.push([]);
      if (part) each.at(-1)?.push({ ...piece, text: part });
    }
  }
  // A tag that itself ran across paragraphs takes a break with it.
  return pieces && each.length === passages.length ? each : passages.map((passage) => split(passage, patterns));
}
