/** Where a sentence may end: a stop with whatever closes after it, a line break, or the edge of an *action*. */
const STOP =
  /(?<![.!?…])[.!?…।؟]+(?:["'”’)\]*_]|\s?»)*(?=\s)|[。！？]+[」』）”*]*|\n|\*(?=\s+["“\p{Lu}])| (?=\*\p{Lu})/gu;

const ABBREVIATION =
  /(?:^|[^\p{L}'’])(?:Mrs?|Ms|Mx|Dr|St|Mt|Lt|Sr|Jr|MM|Mme|Mlle|Prof|Capt|Col|Gen|Sgt|Rev|Hon|Messrs|vs|[A-HJ-ZА-Ю]|\p{Ll}\.\p{Ll})\.$/u;
const GOES_ON = /^\s*(?:[—–-]+\s*)?\p{Ll}/u;
/** As in `"Why?" Mara asked.` */
const SPEECH_TAG =
  /^ (?:I|(?:\p{Lu}[\p{L}.'’-]* ?){1,3}) (?:\p{Ll}+ly )?(?:said|says|(?:ask|shout|whisper|exclaim|demand|call|yell|scream|mutter|murmur|answer|gasp|growl)(?:ed|s)|(?:cri|repli|inquir)e[ds]|snap(?:ped|s))\b/u;
const ACTION_WORDS = 3;

/** The sentences of a text, trimmed, in order. */
export function splitSentences(text: string): string[] {
  return sentenceRanges(text).map(([start, end]) => text.slice(start, end));
}

/** Where each sentence starts and ends. Intl.Segmenter is slower, and breaks after `Mr.` and inside `"Why?" he said`. */
export function sentenceRanges(text: string): [number, number][] {
  const ranges: [number, number][] = [];
  let start = 0;
  const close = (end: number) => {
    const raw = text.slice(start, end);
    const length = raw.trim().length;
    const from = end - raw.trimStart().length;
    if (length > 0) ranges.push([from, from + length]);
    start = end;
  };
  for (let match = STOP.exec(text); match; match = STOP.exec(text)) {
    const { 0: stop, index } = match;
    const end = index + stop.length;
    if (endsSentence(stop, text.slice(Math.max(start, end - 200), end), text.slice(end, end + 200))) close(end);
  }
  close(text.length);
  return ranges;
}

/** A few words of exclamation or question, which mean nothing out of their place: "Poor Basil!" */
export function isOutburst(sentence: string): boolean {
  return /^\S+(?: \S+){0,3}[!?]\P{L}*$|^.{0,8}[！？]」?$/u.test(sentence);
}

function endsSentence(stop: string, before: string, after: string): boolean {
  if (stop === ' ') return isAction(after.split('*')[1]);
  if (stop === '*') return isAction(before.split('*').at(-2)) || !before.slice(0, -1).includes('*');
  if (/^[。！？]/.test(stop)) return !/^(?:と|って)/.test(after) || !/[」』]$/.test(stop);
  if (GOES_ON.test(after)) return stop === '.' ? /^\s*\n/.test(after) || isLowerCase(before) : false;
  if (stop === '.') return !ABBREVIATION.test(before.slice(-9)) && !isInitialI(before, after);
  return !/^[!?…]+["'”’]$/.test(stop) || !SPEECH_TAG.test(after);
}

/** "I." is a word at the end of a sentence, unless a title comes before it or another initial after. */
function isInitialI(before: string, after: string): boolean {
  return before.endsWith('I.') && (/^ \p{Lu}\./u.test(after) || /\. I\.$/.test(before));
}

/** Asterisks round a word or two are only emphasis. */
function isAction(starred = ''): boolean {
  return starred.split(' ').length >= ACTION_WORDS;
}

/** Some writers never use capitals, and their full stops still end sentences. */
function isLowerCase(sentence: string): boolean {
  return /^[\s*"]*\p{Ll}/u.test(sentence) && !ABBREVIATION.test(sentence.slice(-9));
}
