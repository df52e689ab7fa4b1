import { spokenLine } from '../../story/files/prose';
import { tidyParagraph } from '../../story/files/tidy';
import type { Passage } from '../../story/passage';
import { samePassage } from '../page/splices';

const MARKERS = /\n|<[^<>\n]{1,30}>|\[\/?INST\]|\{\{.*?\}\}/;

/** What is left of a text however the page renders its Markdown. */
const letters = (text: string) => text.replace(/\P{L}+/gu, '');

/** Tells story from the rest of a prompt, and text that the page left out from text that the writer deleted. */
export class PageText {
  private text: string | undefined;
  private at = 0;

  /** `typed` is what the writer last typed, which the page may not have shown yet. */
  constructor(private readonly typed: string) {}

  isTyped({ text }: Passage): boolean {
    return letters(text) !== '' && letters(this.typed).includes(letters(text));
  }

  shows(passage: Passage): boolean {
    // biome-ignore lint/performance/useDomNodeTextContent: a persona in a script or a closed panel is not shown.
    this.text ??= letters(document.body.innerText + this.typed);
    const wanted = letters(passage.text);
    const found = this.text.indexOf(wanted, this.at);
    if (found >= 0) this.at = found;
    return wanted !== '' && (found >= 0 || this.text.includes(wanted));
  }

  /** The lines of a prompt that are story: a persona, a template and the cue for the reply are not on the page. */
  storyIn(prompt: string): Passage[] {
    return prompt
      .split(MARKERS)
      .map(tidyParagraph)
      .filter((line) => !/^(.{0,40}:|user|assistant|system|model)$/i.test(line))
      .map((line) => spokenLine(line) ?? { text: line })
      .filter((passage) => this.shows(passage));
  }

  /** The passages of the last request that come before this one's, and that the page still shows. */
  leftOut(known: readonly Passage[], sent: readonly Passage[]): { passages: Passage[]; resume: number } {
    // The first may be cut short, so the search starts again from the second.
    for (const resume of [0, 1]) {
      const at = known.findIndex(
        (one, i) => samePassage(one, sent[resume]) && samePassage(known[i + 1], sent[resume + 1]),
      );
      if (at < 0) continue;
      const whole = resume === 0 || known[at - 1]?.text.endsWith(sent[0]?.text ?? '');
      const passages = known.slice(0, whole ? at : at - 1).filter((passage) => this.shows(passage));
      return { passages, resume: whole ? resume : 0 };
    }
    return { passages: [], resume: 0 };
  }
}
