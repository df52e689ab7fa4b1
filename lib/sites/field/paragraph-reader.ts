import { isTranscript, splitLines, spokenLine } from '../../story/files/prose';
import { tidyParagraph } from '../../story/files/tidy';
import type { Passage } from '../../story/passage';
import { nextTask } from '../page/next-task';

interface Paragraph {
  raw: string;
  /** Absent until it has been read. */
  plain?: Passage[];
  spoken?: Passage[];
}

const TASK_MS = 8;
/** As many passages as decide whether a story is a transcript. */
const OPENING = 200;

/** Reads an editor's paragraphs again and again, at the cost of those that have changed. */
export class ParagraphReader {
  private paragraphs: Paragraph[] = [];
  private last: { texts: readonly string[]; passages: Passage[]; isWhole: boolean } | undefined;

  /** `skips` names a line of the site's own that is no part of the story. */
  constructor(private readonly skips?: (line: string) => boolean) {}

  /** At once. What cannot be read in one short task is left out. */
  glance(texts: readonly string[]): Passage[] {
    if (this.last?.texts === texts && this.last.isWhole) return this.last.passages;
    if (this.last?.texts !== texts) this.align(texts);
    const until = performance.now() + TASK_MS;
    const unread = this.paragraphs.filter(({ plain }) => !plain);
    const isWhole = unread.every((paragraph) => this.parse(paragraph) && performance.now() < until);
    this.last = { texts, passages: this.passages(), isWhole };
    return this.last.passages;
  }

  /** All of it, in as many tasks as that takes. Nothing once it is no longer `wanted`. */
  async read(texts: readonly string[], wanted: () => boolean): Promise<Passage[] | undefined> {
    for (; wanted(); await nextTask()) {
      const passages = this.glance(texts);
      if (this.last?.isWhole) return passages;
    }
    return undefined;
  }

  /** Most paragraphs stand where they did, counted from one end or the other, which spares hashing them. */
  private align(texts: readonly string[]): void {
    const known = this.paragraphs;
    const shift = known.length - texts.length;
    const at = (index: number, raw: string) => (known[index]?.raw === raw ? known[index] : undefined);
    const placed = texts.map((raw, index) => at(index, raw) ?? at(index + shift, raw));
    const found = new Set(placed);
    const others = new Map(known.filter((one) => !found.has(one)).map((one) => [one.raw, one]));
    this.paragraphs = texts.map((raw, index) => placed[index] ?? others.get(raw) ?? { raw });
  }

  private parse(paragraph: Paragraph): Paragraph {
    const lines = splitLines(paragraph.raw).filter((line) => !this.skips?.(line));
    const plain = lines.flatMap((line) => tidyParagraph(line) || []).map((text) => ({ text }));
    return Object.assign(paragraph, { plain, spoken: plain.map((passage) => spokenLine(passage.text) ?? passage) });
  }

  private passages(): Passage[] {
    const all = (form: 'plain' | 'spoken', most = Number.POSITIVE_INFINITY) => {
      const passages: Passage[] = [];
      for (const paragraph of this.paragraphs) {
        if (passages.length >= most) break;
        for (const passage of paragraph[form] ?? []) passages.push(passage);
      }
      return passages;
    };
    return all(isTranscript(all('plain', OPENING).map(({ text }) => text)) ? 'spoken' : 'plain');
  }
}
