/** What the players say to each other. It is no event, though it may hold a rule or a correction. */
import { cutAt, type Piece, type Range } from './pieces';

const LABEL = String.raw`(?:OOC|O\.O\.C\.?|out[ -]of[ -]character|A/N|author['’]?s note|system note|note to (?:the )?(?:AI|bot|GM|narrator)|retcon|HRP|ООС|вне роли)(?!\p{L})`;
const BRACKETED = `[*_]{0,2}(?<bracket>[([{（【]|<(?=OOC:))[([{]?[*_ ]{0,3}${LABEL}`;
/** "That was out of character: she never drank" is story, so in mid-line only the short form counts. */
const LINE = String.raw`^[*_]{0,2}(?:/ooc |${LABEL}[*_]{0,2} ?[:：]|OOC[*_]{0,2} ?[,–—-])|(?<=\s)[*_]{0,2}OOC[*_]{0,2}:`;
/** Only in a chat. In prose, double brackets and slashes may be anything. */
const UNLABELLED = String.raw`(?<double>\(\((?![^()]{1,200},\)\))|^\[\[)|^// ?(?=\p{L})`;
/** A paragraph of the model's, in brackets, that offers the writer something. */
const OFFER = String.raw`^[*_]{0,2}(?<order>[[(])(?=note: (?:I|this|the story)\b|[^\n\])]{0,200}(?:let me know if|feel free to|would you like me to|if you(?:['’]d| would) like me to))`;
/** A paragraph of the writer's, in brackets, that tells the model what to write. */
const DIRECTION = String.raw`^(?<order>[[(])(?:please|from now on|never|always|do not|don['’]t|stop (?:writing|speaking|using)|(?:new )?rule\b|reminder|remember(?: that|[:,])|note:|system:|write|rewrite|describe|continue|let['’]s (?:say|skip|retcon|pretend))`;

const opener = (...forms: string[]) => new RegExp(forms.join('|'), 'gimu');
const OPENERS = {
  prose: opener(BRACKETED, LINE),
  model: opener(BRACKETED, LINE, UNLABELLED, OFFER),
  writer: opener(BRACKETED, LINE, UNLABELLED, DIRECTION),
};
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '（': '）', '【': '】', '<': '>' };
const LONGEST = 3000;
/** Each bracket that is never closed costs a search that long. */
const MOST_UNCLOSED = 20;
const CORRECTS = /retcon|correct|mistake|my (?:bad|error)|should have (?:been|said)|I meant|time ?skip|skipping ahead/i;

export function splitOutOfCharacter(text: string, from: keyof typeof OPENERS): Piece[] {
  if (!/[[({<（【]|\/[/o]|OOC|[:：]/i.test(text)) return [{ text }];
  const ranges: Range[] = [];
  let unclosed = 0;
  for (const { 0: found, index, groups = {} } of text.matchAll(OPENERS[from])) {
    if (index < (ranges.at(-1)?.[1] ?? 0)) continue;
    const bracket = groups.bracket ?? groups.order ?? groups.double?.[0];
    if ((groups.double || groups.order) && unclosed >= MOST_UNCLOSED) continue;
    const ahead = text.slice(index, index + LONGEST);
    const lineEnd = ahead.search(/[\n\u2029]|$/);
    const closed = bracket && unclosed < MOST_UNCLOSED ? closedAt(ahead, bracket, lineEnd) : undefined;
    if (bracket && !closed) unclosed++;
    if ((groups.double || groups.order) && !closed) continue;
    // "(OOC) Back in ten" only labels what follows.
    const isLabelOnly = closed !== undefined && !/[\p{L}\p{N}]/u.test(ahead.slice(found.length, closed));
    ranges.push([index, index + (closed === undefined || (isLabelOnly && !groups.order) ? lineEnd : closed)]);
  }
  return cutAt(text, ranges, 'out-of-character');
}

function closedAt(text: string, open: string, lineEnd: number): number | undefined {
  const close = CLOSERS[open];
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === open) depth++;
    // A smile closes nothing, unless nothing else does.
    const isSmile = /[:;]/.test(text[at - 1] ?? '') && text.slice(at + 1, lineEnd).includes(')');
    if (text[at] === close && !isSmile && --depth === 0) return at + 1 + text.slice(at + 1).search(/[^*_]|$/);
  }
  return undefined;
}

const DRESS = new RegExp(String.raw`^[\s*_([{（【</]*(?:(?!retcon)${LABEL})?[\s*_:：)\]>,–—-]*`, 'iu');

/** What the summariser is shown of it. Only the writer sets rules; of a model's chatter, only a correction counts. */
export function worthTelling(text: string, by: 'writer' | 'model' | undefined): string {
  const said = text.replace(DRESS, '').replace(/(?<![\s*_)\]}）】>])[\s*_)\]}）】>]+$/, '');
  return by === 'model' && !CORRECTS.test(said) ? '' : said;
}
