const END = /[.!?…]+["'”’»)*_]*(?=\s+[^\p{Ll}])|[。！？]+[」』）]*|\n/gu;
const TITLE = /\b(?:Mr|Mrs|Ms|Dr|St|Mme|Mlle|[A-HJ-Z])\.$/;

/** The sentences of a text, trimmed, in order. */
export function splitSentences(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const match of text.matchAll(END)) {
    const end = match.index + match[0].length;
    if (TITLE.test(text.slice(Math.max(start, end - 6), end))) continue;
    sentences.push(text.slice(start, end).trim());
    start = end;
  }
  sentences.push(text.slice(start).trim());
  return sentences.filter(Boolean);
}
