/**
 * Status panels and headers. A script, a letter's head or a wanted poster has the same lines of "label: value", so a
 * block goes by itself only if it measures things. Any other must stand at the edge of a reply, or come back in others.
 */
import { readHeading } from '../markers';
import { splitChoices } from './choices';
import {
  type Field,
  isGauge,
  isNumber,
  isSentence,
  isTracked,
  namesPanel,
  PERSONAL,
  type Row,
  readRow,
} from './fields';
import { roleOf } from './html';
import { cutAt, cutLines, linesOf, NEVER, type Piece, type Range, rangesOf } from './pieces';
import { hasClock, isSkip, tellsTime } from './time';

type Verdict = Omit<Piece, 'text'>;

const PANEL: Verdict = { reason: 'status' };
const FENCE = /(```|~~~)(?![`~])[\s\S]*?\1|^```[\s\S]*/gm;
const DATA_FENCE = /^.{3}(?:json5?|ya?ml|css|js|javascript|toml|ini)\s/i;
const DATA = /^\s*\{\s*"[^"]+":/;
const LETTER_HEAD = /^(?:to|from|subject|re|cc|dear .*|p\.?s\.?)$/;
/** In brackets, bold, code or a quotation, under a heading mark, or behind a picture. */
const DRESSED = /^\s*(?:[[【〔⟦『《#>`=—─-╿]|\*\*|__|\p{Extended_Pictographic})/u;

const doubted = (signs: string[], start: number, middle: number, end = start): Verdict => ({
  reason: 'status',
  doubt: { signs, repeats: { start, middle, end } },
});

/** A fence is a panel or is story, whole. One that holds a page of HTML is opened for the steps that follow. */
export function splitFences(text: string): Piece[] {
  if (!/```|~~~/.test(text)) return [{ text }];
  const fences = rangesOf(text, FENCE).filter(([start, end]) => text[start] === '`' || text[end - 4] === '\n');
  return cutAt(text, fences, (fence) => {
    const inside = fence.replace(/^.{3}(?:\w+(?=[\n\u2029]))?|(?:```|~~~)$/g, '');
    if (/^\s*<[!a-z]/.test(inside) && inside.includes('</')) return [{ text: inside }];
    const reason = roleOf(/^.{3}(\w*)/.exec(fence)?.[1] ?? '');
    return [{ ...(reason ? { reason } : (judgeFenced(fence, inside) ?? { isWhole: true })), text: fence }];
  });
}

function judgeFenced(fence: string, inside: string): Verdict | undefined {
  const rows = linesOf(inside)
    .map(readRow)
    .filter(({ kind }) => kind !== 'blank');
  const count = (...kinds: Row['kind'][]) => rows.filter(({ kind }) => kinds.includes(kind)).length;
  const verdict = count('fields') > count('prose', 'said') ? judge(rows, true) : undefined;
  if (verdict && !verdict.doubt) return verdict;
  if (DATA_FENCE.test(fence) || DATA.test(inside)) return doubted(['data'], 0, 1);
  if (rows.length === 1) return verdict ?? readHeader(`\`${inside.trim()}`);
  const [list, ...rest] = splitChoices(inside.trim());
  if (list?.reason && rest.length === 0) return list;
  // A letter has a date and a place too.
  if (count('prose') > 0) return undefined;
  // A line on each person, in the same order every time, in which nobody says "I" or "you", asks or exclaims.
  const labels = rows.flatMap(({ fields }) => fields[0]?.label ?? []);
  const isReport =
    count('said') > 1 && new Set(labels).size === labels.length && !PERSONAL.test(inside) && !/["“?!]/.test(inside);
  return (
    verdict ??
    (isReport && !labels.some((label) => LETTER_HEAD.test(label))
      ? doubted([`report ${labels.join()}`], 3, NEVER)
      : undefined)
  );
}

/** Within a line: "[Affection +5]". */
export function splitGauges(text: string): Piece[] {
  const isPanel = ([start, end]: Range) =>
    readRow(text.slice(start + 1, end - 1)).fields.some(
      (field) => isTracked(field) && isGauge(field) && !isDate(field),
    );
  return cutAt(text, rangesOf(text, /[[(]\p{L}[^[\]()\n]{1,80}[\d%][\])]/gu).filter(isPanel), 'status');
}

export function splitPanels(text: string): Piece[] {
  const lines = linesOf(text);
  const rows = lines.map(readRow);
  let judged = 0;
  return cutLines(lines, (from) => {
    const row = rows[from];
    const line = lines[from] ?? '';
    if (line.startsWith('{') && DATA.test(line + lines[from + 1])) {
      const length = lines.slice(from, from + 100).findIndex((each) => /^(?:\{.*)?\}\s*$/.test(each)) + 1;
      if (length > 0) return { ...doubted(['data'], 0, 1), to: from + length };
    }
    if (!row || row.kind === 'blank' || row.kind === 'prose') return undefined;
    const to = from < judged ? from : endOfPanel(rows, lines, from);
    judged = Math.max(judged, to);
    // The lines of a script on either side show a block to be more of the same.
    const block = rows.slice(
      rows[from - 1]?.kind === 'said' ? from - 1 : from,
      rows[to]?.kind === 'said' ? to + 1 : to,
    );
    const verdict = to > from ? judge(block, lines.slice(from, to).some(isDressed)) : undefined;
    if (verdict) return { ...(isIntroduced(lines, rows, from) ? asQuoted(verdict) : verdict), to };
    const header = row.kind === 'title' || row.kind === 'fields' ? readHeader(line) : undefined;
    return header && { ...header, to: from + 1 };
  });
}

const isDressed = (line: string) => DRESSED.test(line) || line.includes('|');

/** After "The poster reads:", a block is the story's own, unless it comes back. */
function isIntroduced(lines: readonly string[], rows: readonly Row[], from: number): boolean {
  const before = rows[from - 1]?.kind === 'blank' ? from - 2 : from - 1;
  return /:[*\s]*$/.test(lines[before]?.slice(-8) ?? '');
}

function asQuoted(verdict: Verdict): Verdict {
  return verdict.doubt ? doubted([...verdict.doubt.signs], 2, 2) : verdict;
}

/** Where the run of fields that starts here ends, with its titles, rules and lists. `from`, if none starts here. */
function endOfPanel(rows: readonly Row[], lines: readonly string[], from: number): number {
  let end = from;
  let isListing = false;
  for (let at = from; at < rows.length && at - end < 5; at++) {
    const { kind, bare, fields } = rows[at] as Row;
    const follows = end === at && at > from;
    const opensList = kind === 'fields' && fields.length === 1 && fields[0]?.value === '';
    // "The poster reads:" has the form of a label that waits for its list.
    if (opensList && !fields.some(isTracked) && !namesPanel(bare) && !follows && !isDressed(lines[at] ?? '')) break;
    const isInside = kind === 'said' && follows && !/["“]/.test(bare) && !PERSONAL.test(bare);
    if (kind === 'fields' || (kind === 'item' && isListing) || isInside) end = at + 1;
    else if (kind === 'rule' && follows && /[─-╿]|={5}/.test(lines[at] ?? '')) end = at + 1;
    else if (kind === 'title' ? !isPanelTitle(bare, lines[at] ?? '', follows) : kind !== 'blank' && kind !== 'rule')
      break;
    isListing = opensList || kind === 'title' || (isListing && kind !== 'fields');
    // A rule above a panel may be the writer's chapter break, so only a drawn box counts as its start.
    if (at === from && kind === 'rule' && !/[─-╿]/.test(lines[at] ?? '')) break;
  }
  return end;
}

function isPanelTitle(bare: string, line: string, follows: boolean): boolean {
  if (readHeading(bare)) return false;
  return (bare.length < 40 && namesPanel(bare)) || (DRESSED.test(line) && (follows || tellsTime(bare)));
}

function judge(rows: readonly Row[], isDressedUp: boolean): Verdict | undefined {
  const all = rows.flatMap(({ fields }) => fields);
  const fields = all.filter(({ label }) => label);
  const labels = fields.map(({ label }) => label);
  if (labels.some((label) => LETTER_HEAD.test(label))) return undefined;
  const isTitled = rows.some(
    ({ kind, bare, fields }) => (kind === 'title' || fields[0]?.value === '') && namesPanel(bare),
  );
  const cells = all.filter(({ label }) => !label);
  const [heads] = rows;
  if (rows.length > 3 && heads?.bare.split('|').some((head) => /^(?:choice|option)s?$/i.test(head.trim())))
    return { reason: 'choices' };
  // A table with the labels across its top.
  const columns = cells.filter(({ value }) => isTracked({ label: value.toLowerCase(), value }));
  const tracked = fields.filter(isTracked).length + columns.length;
  const gauges = all.filter(isGauge).length;
  const measured = fields.filter((field) => isTracked(field) && (isGauge(field) || isNumber(field)) && !isDate(field));
  const size = Math.max(fields.length, columns.length);
  if (size === 0) return cells.length > 3 && rows.length > 2 ? doubted([`table ${rows[0]?.bare}`], 1, 2) : undefined;

  if ((isTitled && tracked + gauges > 0) || (measured.length > 0 && tracked + gauges >= 3)) return PANEL;
  if (measured.some(isGauge) || (columns.length > 0 && gauges > 0)) return PANEL;
  const shape = [`labels ${labels.slice(0, 3).join()}${columns.map(({ value }) => value).join()}`];
  const signs = [...shape, ...fields.filter(isTracked).map(({ label }) => `label ${label}`)];
  const isTimed = all.some(({ value }) => tellsTime(value));
  if ((tracked > 1 && tracked * 2 >= size) || gauges > 1 || isTitled) return doubted(signs, 0, 1);
  if (tracked > 0 && isDressedUp && isTimed && cells.length > 0) return doubted(signs, 0, 1);
  // "Love: what a stupid word." is a sentence.
  if (
    size === 1 &&
    !isDressedUp &&
    fields.some((field) => isSentence(field) && !/thought|goal|objective|quest/.test(field.label))
  )
    return undefined;
  // One line such as "Thought: she is lying." or "Level: 3" is a panel only as a habit.
  if (tracked * 2 >= size || gauges * 2 > size)
    return doubted(signs, fields.some(({ label }) => /skip/.test(label)) ? 0 : 1, 2);
  // In a script or a chat the same names come back too, but they speak, and speak more than once.
  const isTalk = new Set(labels).size < labels.length || rows.some(({ kind }) => kind === 'said');
  if (isTalk || size < 2) return undefined;
  if (fields.some(isNumber) || isTimed) return doubted(shape, 1, 2);
  const unchanged = fields.filter(({ value }) => value.length > 5).map(({ value }) => `${shape} ${value}`);
  return doubted(unchanged, 1, 2);
}

const isDate = ({ label }: Field) => /(?:time|date|day)$/.test(label);

/** One line with no labels that gives the time or the place: "[ Monday, 2:15 PM | Lighthouse | Rain ]". */
function readHeader(line: string): Verdict | undefined {
  const { kind, bare, fields } = readRow(line);
  if ((kind !== 'title' && kind !== 'fields') || PERSONAL.test(bare)) return undefined;
  if (!/\p{L}/u.test(bare) && /\p{Extended_Pictographic}.*\d.*\p{Extended_Pictographic}.*\d/u.test(line))
    return doubted(['gauges'], 0, 1);
  const isParted = fields.length > 1;
  // "[10:32] on my way" is a line of a chat.
  if (!isParted && /^\W*\[[^\]]*\]\W*\p{L}/u.test(line)) return undefined;
  if (/^\s*(?:\[|\*\*)/.test(line) && isSkip(bare)) return doubted(['header'], 0, 0);
  const isTimed = tellsTime(bare);
  if (kind === 'fields' && !isParted && !(isTimed && /^(?:day|week|year) /i.test(bare))) return undefined;
  if (isParted ? isTimed : /^\W*(?:📍|🕐|🕒|⏰|📅|🗓)/u.test(line)) return doubted(['header'], 0, 1);
  if (isParted || (kind === 'title' && bare.length < 30 && namesPanel(bare) && bare.split(' ').length < 3)) {
    return doubted([isParted ? 'header' : bare], 1, NEVER);
  }
  // "Day 3" may be how the writer heads a chapter.
  if (!isTimed || (readHeading(bare) && !hasClock(bare))) return undefined;
  if (DRESSED.test(line)) return doubted(['header'], hasClock(bare) ? 0 : 2, NEVER);
  return hasClock(bare) && /^\P{L}*\p{Lu}.*[,–—-] /u.test(bare) ? doubted(['header'], 2, NEVER, NEVER) : undefined;
}
