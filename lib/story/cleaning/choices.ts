/** The options that a reply ends with. The writer takes one at most, and says so in their own turn. */
import { isGauge, isTracked, readRow, undressed } from './fields';
import { cutLines, hasWords, linesOf, NEVER, type Piece } from './pieces';

const COUNTED =
  /^[\s>*_]*(?:(?:option|choice) \w[:.)]|[[(]?(?:\d{1,2}|[a-h])(?:[)\]]|[.:、](?![\d.]|\w\.))|\d\ufe0f?\u20e3|[①-⑨🅰🅱])/iu;
const BULLETED = /^\s*(?:[-*+•>]\s|[▸▶►➤➡→🔹🔸👉☐]|\[[^\]]+\]\s*$)/u;
/** All on one line: "[1] Fight [2] Flee". */
const RUN_ON = /(?:^|\s)[[(]?(?:1|a)[.)\]]\s.{2,200}\s[[(]?(?:2|b)[.)\]]\s/i;
const ASKS =
  /^(?:what|how|which|where)\b.{0,30}\b(?:do|does|will|would|should|shall|next|now|choose|choice|move)\b.{0,40}[?:]$|^(?:do|will|would) you(?: want to| like to)?(?:\.\.\.|[…:])$/i;
const OFFERS =
  /^(?:(?:your|some|the|here are|possible|available|suggested|next|action|story|dialogue) ){0,4}(?:choices?|options?|suggestions|actions|moves?|paths)(?: are)?[:.]?$|^(?:please )?(?:choose|pick|select|make your choice)\b.{0,40}$|^(?:you (?:can|could|may)|选项|選択肢|варианты(?: действий)?|choix|opciones|optionen)[:：]?$/i;

/** A panel may be a list too, or hold one. */
const isOfPanel = (line: string) => readRow(line).fields.some((field) => isTracked(field) || isGauge(field));
const isIndented = (line = '') => /^(?: {2}|\t)/.test(line) && hasWords(line);
/** In bold, or ending in a colon. */
const HEADING = /[:：][*_\s]*$|^\*\*[^*.!?]+\*\*\s*$/;
/** A dash may open a speech, an angle a quoted letter, and a bracket a game's notice of what has happened. */
const MAY_BE_STORY =
  /^\s*>|^\s*-.*(?:[?!…,]|\P{ASCII}|\b(?:I|[Yy]ou|me|[Mm]y|[Ww]e|[Jj]e|[Yy]o|[Ee]u|[Ii]o|[Ii]ch|[Nn]on?)\b)|^\s*\[.*(?:[:!]|\b(?:[Yy]our?|has|have|\w+ed)\b)/mu;
const isOption = (line: string) => hasWords(line) && (COUNTED.test(line) || (BULLETED.test(line) && !isOfPanel(line)));

function isPrompt(line: string): boolean {
  const bare = line.length < 120 ? undressed(line) : '';
  return ASKS.test(bare) || OFFERS.test(bare);
}

/** For prose, where options and what asks for them are paragraphs of their own. */
export const isPartOfChoices = (line: string): boolean => isOption(line) || isPrompt(line);

/**
 * A list goes if it is offered as choices. Without that, other replies must end with a list of the same form.
 */
export function splitChoices(text: string): Piece[] {
  const lines = linesOf(text);
  const next = (from: number) => {
    let at = from;
    while (at < lines.length && !hasWords(lines[at] ?? '')) at++;
    return at;
  };
  let passed = 0;
  return cutLines(lines, (from) => {
    const line = lines[from] ?? '';
    if (from < passed || !hasWords(line)) return undefined;
    const isOffered = isPrompt(line);
    const isHeaded = isOffered || (line.length < 60 && !isOption(line) && HEADING.test(line) && !isOfPanel(line));
    if (!isHeaded && !isOption(line)) {
      const runOn = RUN_ON.exec(line);
      const isAsked = runOn && isPrompt(line.slice(0, runOn.index));
      return isAsked ? { reason: 'choices', to: from + 1 } : undefined;
    }
    const first = isHeaded ? next(from + 1) : from;
    let [to, count] = [first, 0];
    for (let at = first; isOption(lines[at] ?? '') && !isPrompt(lines[at] ?? ''); at = next(to)) {
      count += RUN_ON.test(lines[at] ?? '') ? 2 : 1;
      to = at + 1;
      while (isIndented(lines[to])) to++;
    }
    if (count < 2) return undefined;
    passed = to;
    const isAsked = isPrompt(lines[next(to)] ?? '');
    const isCounted = COUNTED.test(lines[first] ?? '');
    // The question may end the last paragraph of the story, which stays.
    const before = lines.slice(Math.max(0, from - 2), from).findLast(hasWords) ?? '';
    const lastSentence = before
      .trim()
      .slice(-120)
      .split(/[.!…"”] /);
    const wasAsked = !isHeaded && isPrompt(lastSentence.at(-1) ?? '');
    const bullet = [...(lines[first] ?? '').trim()][0];
    const isList = isCounted || !MAY_BE_STORY.test(lines.slice(first, to).join(''));
    const signs = isList ? [`choices ${isHeaded ? undressed(line) : isCounted ? 1 : bullet}`] : [];
    const isSure = isOffered || (!isHeaded && (isAsked || wasAsked));
    if (!isSure && signs.length === 0) return undefined;
    const middle = isSure && isCounted ? 0 : NEVER;
    const repeats = { start: middle, middle, end: isSure ? 0 : isCounted || isHeaded ? 2 : 3 };
    return { reason: 'choices', doubt: { signs, repeats }, to: isAsked ? next(to) + 1 : to };
  });
}
