import { hash } from '../hash';
import type { KeyedPassage, Passage } from '../passage';

const tagOf = (names: string) => `</?(?:${names})(?:\\s[^<>=]{1,40}=[^<>]{0,2000}| open| ?/)?>`;

/**
 * What a summary that is filed under a passage's own hash was written without. Stored summaries depend on these, so
 * they never change, however cleaning does.
 */
const HIDDEN =
  /<(think|thinking|reasoning|style|script)(?:\s[^<>]{0,200})?>[\s\S]*?(?:<\/\1>|$)|<!--[\s\S]*?(?:-->|$)/gi;
const OPENED_BY_TEMPLATE = /^[\s\S]*<\/think(?:ing)?>/i;
const TAGS = new RegExp(
  [
    String.raw`!\[[^[\]\n]{0,200}\]\([^()\n]{1,2000}\)`,
    tagOf('div|p|br|hr|details|summary|center|blockquote|table|thead|tbody|tr|td|th|ul|ol|li|h[1-6]'),
    tagOf('a|b|i|u|s|q|em|strong|small|sub|sup|span|font|img'),
  ].join('|'),
  'g',
);

const squeezed = (text: string) => text.replace(/[\s|-]+/g, '');

/** Whether the hash of `raw` stands for this story text. */
function standsFor(raw: string, story: string): boolean {
  if (!/<|!\[/.test(raw)) return raw === story;
  return squeezed(raw.replace(HIDDEN, '').replace(OPENED_BY_TEMPLATE, '').replace(TAGS, '')) === squeezed(story);
}

/**
 * The key of what the summariser reads of a passage. It is the passage's own hash wherever that already stood for the
 * same words, so no summary is bought again for nothing. Otherwise it is the hash that the story text would have
 * alone, so a change within a panel redoes nothing.
 */
export function keyFor(raw: KeyedPassage, { speaker = '', text, asides = [], pronoun }: Passage): string {
  if (asides.length === 0 && !pronoun && standsFor(raw.text, text)) return raw.hash;
  const told = asides.flatMap((aside) => [aside.kind, aside.text]).concat(pronoun ?? []);
  return standsFor(text, text) ? hash(speaker, text, ...told) : hash(speaker, text, ...told, 'with markup');
}
