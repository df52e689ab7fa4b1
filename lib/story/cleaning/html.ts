/** HTML and XML, as a chat page would show them. */
import { Parser } from 'htmlparser2';
import { namesPanel } from './fields';
import { cutAt, type Piece, type Reason, rangesOf } from './pieces';

const names = (list: string) => new Set(list.split(' '));
const UNSEEN = names(
  'style script head title template svg canvas button select textarea progress meter audio video iframe',
);
const INLINE = names(
  'a abbr b big cite code del em font i img input ins kbd label mark q ruby rt s small span strike strong sub sup time tt u',
);
const BLOCK = names(
  'html body meta link main header footer nav section article aside div p br hr pre center blockquote figure figcaption fieldset legend form marquee details summary table caption thead tbody tfoot tr td th ul ol li dl dt dd h1 h2 h3 h4 h5 h6',
);

const ATTRIBUTE = String.raw`[\w:@.-]{1,40} ?= ?(?:"[^"\u2029]{0,4000}"|'[^'\u2029]{0,4000}'|[^\s<>"']{1,400})|open|hidden|controls|autoplay|loop|muted|disabled|checked`;
const TOKEN = new RegExp(
  String.raw`<(/?)(\p{L}[\p{L}\d_:-]{0,40})((?:[ \t\n]+(?:${ATTRIBUTE})){0,40}[ \t\n]*/?)>|<!--|<!doctype html>|&#?\w{1,30};|[<&]`,
  'giu',
);
const IMAGE = /!\[[^[\]\n]{0,200}\]\([^()\n]{1,2000}\)|^\[(?:\/\/|comment)?\]: ?(?:#|<>) ?[("'].*$/gm;

const ROLES: [RegExp, Reason][] = [
  [
    /(?:^|[\s_-])(?:choices?|options|suggestions|branches|cyoa|next[\s_-]?(?:steps|actions|moves))(?:$|[\s_:-])|选项/i,
    'choices',
  ],
  [/^(?:ooc|out[\s_-]of[\s_-]character|disclaimer)$/i, 'out-of-character'],
  [
    /^(?:plan(?:ning)?|analysis|scratchpad|reflection|brainstorm|cot|think(?:ing)?|reasoning|thought[\s_-]process|thought for .*)$/i,
    'thinking',
  ],
];

/** Elements that hold the story itself, in presets that put each part of a reply in one. */
const HOLDS_STORY =
  /content|story|narrat|prose|text|reply|response|output|main|body|scene$|dialog|speech|say|talk|act|thought|inner|monolog|letter|message|sms|chat|poem|verse|song|正文/;
const BRACKET_TAGS = /\[([a-z][a-z_ ]{1,24})\][\s\S]{0,4000}?\[\/\1\]/gi;

/** What an element is for, by its name, its class, or the summary of a `details`. */
export function roleOf(name: string): Reason | undefined {
  return ROLES.find(([pattern]) => pattern.test(name))?.[1] ?? (namesPanel(name) ? 'status' : undefined);
}

/** As in [STATUS] ... [/STATUS]. */
export function splitBracketTags(text: string): Piece[] {
  if (!text.includes('[/')) return [{ text }];
  const nameOf = (block: string) => block.slice(1, block.indexOf(']'));
  const ranges = rangesOf(text, BRACKET_TAGS).filter(([start, end]) => roleOf(nameOf(text.slice(start, end))));
  return cutAt(text, ranges, (block) => [{ text: block, reason: roleOf(nameOf(block)) }]);
}

export function splitImages(text: string): Piece[] {
  return /!\[|\]:/.test(text) ? cutAt(text, rangesOf(text, IMAGE), 'markup') : [{ text }];
}

/**
 * A parser would take <I am here> for a tag, and stories put speech in angle brackets. So only a well-formed tag is
 * left for it, and only if HTML has that name or the message closes it.
 */
function withSpeechEscaped(text: string, closed: ReadonlySet<string>): string | undefined {
  let hasMarkup = false;
  const escaped = text.replace(TOKEN, (token, slash: string, name: string | undefined, rest: string) => {
    if (token.length === 1) return token === '<' ? '&lt;' : '&amp;';
    const isTag = !name || slash || rest.trim() || isHtml(name) || closed.has(`</${name}>`) || isCutOff(name);
    if (!isTag) return `&lt;${token.slice(1)}`;
    hasMarkup = true;
    // HTML's names start with a Latin letter.
    return name && !/^[a-z]/i.test(name) ? `<${slash}x-${name}${rest}>` : token;
  });
  return hasMarkup ? escaped : undefined;
}

const isHtml = (name: string) => INLINE.has(name) || BLOCK.has(name) || UNSEEN.has(name);
const isCell = (name: string) => name === 'td' || name === 'th';
const isCutOff = (name: string) => name === 'content' || (/^[a-z_]+$/.test(name) && roleOf(name) !== undefined);

export const closingTags = (message: string): ReadonlySet<string> => new Set(message.match(/<\/[^\s<>]{1,41}>/g));

/** `closed` are the closing tags of the whole message, of which `text` may be a part. */
export function splitHtml(text: string, closed: ReadonlySet<string>): Piece[] {
  const html = /[<&]/.test(text) ? withSpeechEscaped(text, closed) : undefined;
  if (html === undefined) return [{ text }];

  const pieces: Piece[] = [];
  let written = '';
  let depth = 0;
  /** The outermost element that is being left out, and the outermost that is a frame. */
  let apart: { reason: Reason; depth: number } | undefined;
  let frame: { name: string; depth: number } | undefined;
  let cells = 0;
  /** For each open list, the number of its last item, or nothing if it has bullets. */
  const lists: (number | undefined)[] = [];
  let followsTag = false;
  const flush = () => {
    if (written) pieces.push({ text: written, reason: apart?.reason, frame: frame?.name });
    written = '';
  };
  const breakLine = () => {
    if (cells === 0 && !/(?:^|[\n\u2029]) *$/.test(written.slice(-20))) written += '\n';
  };

  const parser = new Parser(
    {
      onopentag(name, attributes) {
        depth++;
        const reason = apart ? undefined : reasonFor(name, attributes);
        if (BLOCK.has(name) ? !isCell(name) : !INLINE.has(name) && (apart || followsTag)) breakLine();
        if (reason) {
          flush();
          apart = { reason, depth };
        } else if (!apart && !frame && (name === 'details' || (!isHtml(name) && !HOLDS_STORY.test(name)))) {
          flush();
          frame = { name, depth };
        }
        if (isCell(name)) written += cells++ > 0 ? '' : '| ';
        if (name === 'ol' || name === 'ul') lists.push(name === 'ol' ? 0 : undefined);
        if (name === 'li') {
          const last = lists.pop();
          lists.push(last === undefined ? last : last + 1);
          written += last === undefined ? '- ' : `${last + 1}. `;
        }
        // In a panel, <mood>wary</mood> is a field.
        if (apart?.reason === 'status' && !reason && !isHtml(name)) written += `${name}: `;
        followsTag = false;
      },
      ontext(words) {
        written += (cells > 0 ? words.replaceAll('\n', ' ') : words).replaceAll('\u00a0', ' ');
        followsTag = false;
      },
      oncomment(comment) {
        if (apart) written += comment;
        else {
          flush();
          pieces.push({ text: comment, reason: 'markup' });
        }
      },
      onclosetag(name) {
        if (isCell(name)) written += --cells > 0 ? '' : ' ';
        else if (BLOCK.has(name)) breakLine();
        if (name === 'ol' || name === 'ul') lists.pop();
        if (name === 'summary' && frame?.name === 'details' && !apart) {
          const caption = written.slice(0, 80).replace(/^\P{L}+|\P{L}+$/gu, '');
          const reason = roleOf(caption);
          if (reason) apart = { reason, depth: frame.depth };
          frame.name = `details ${caption.replace(/\d+/g, '')}`;
        }
        if (apart?.depth === depth || frame?.depth === depth) flush();
        if (apart?.depth === depth) apart = undefined;
        if (frame?.depth === depth) frame = undefined;
        depth--;
        followsTag = true;
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(html);
  flush();
  return pieces;
}

function reasonFor(name: string, attributes: Record<string, string>): Reason | undefined {
  if (UNSEEN.has(name) || 'hidden' in attributes || /display: ?none/.test(attributes.style ?? '')) return 'markup';
  if (!isHtml(name)) return roleOf(name.replace(/^x-/, ''));
  return INLINE.has(name) ? undefined : roleOf(`${attributes.class ?? ''} ${attributes.id ?? ''}`.trim());
}
