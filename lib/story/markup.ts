import type { Passage } from './passage';
import { withoutThinking } from './thinking';

/** What a chat page hides from its reader. One that is never closed hides all that follows. */
const HIDDEN = /<(style|script)(?:\s[^<>]{0,200})?>[\s\S]*?(?:<\/\1>|$)|<!--[\s\S]*?(?:-->|$)/gi;
const IMAGE = /!\[[^[\]\n]{0,200}\]\([^()\n]{1,2000}\)/g;
const BLOCK_TAG = tagOf('div|p|br|hr|details|summary|center|blockquote|table|thead|tbody|tr|td|th|ul|ol|li|h[1-6]');
const INLINE_TAG = tagOf('a|b|i|u|s|q|em|strong|small|sub|sup|span|font|img');

const told = new WeakMap<Passage, string>();

/**
 * A passage's text as its reader sees it, without a model's thinking, HTML or images, none of which happened in the
 * story. The passage itself keeps them, because the site sends them and they take room in the window.
 */
export function toldText(passage: Passage): string {
  let text = told.get(passage);
  if (text === undefined) {
    text = /[<[◁]/.test(passage.text) ? withoutMarkup(passage.text) : passage.text;
    told.set(passage, text);
  }
  return text;
}

function withoutMarkup(text: string): string {
  return withoutThinking(text)
    .replace(HIDDEN, '\n')
    .replace(IMAGE, '')
    .replace(BLOCK_TAG, '\n')
    .replace(INLINE_TAG, '')
    .trim();
}

/** Only HTML's own names and attributes, since stories also put speech in angle brackets: <I am here>. */
function tagOf(names: string): RegExp {
  return new RegExp(`</?(?:${names})(?:\\s[^<>=]{1,40}=[^<>]{0,2000}| open| ?/)?>`, 'g');
}
