import type { MetricWords, Question } from '../data';

const WINDOW = 20;

/** Answer recall. It has its own terms, which the product never sees. */
export class Metric {
  readonly #stop: Set<string>;
  readonly #forms: Map<string, string>;
  readonly #stems = new Map<string, string>();

  constructor({ stop, forms }: MetricWords) {
    this.#stop = new Set(stop);
    this.#forms = new Map(Object.entries(forms));
  }

  terms(text: string): string[] {
    const folded = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
    const words = folded.match(/[\p{L}\p{N}]+/gu) ?? [];
    return words.filter((word) => !this.#stop.has(word)).map((word) => this.#stem(word));
  }

  /** Whether some short run of the memory's terms holds most of an answer beside a word of the question. */
  recalls({ question, answers }: Question, memory: readonly string[]): boolean {
    const cues = new Set(this.terms(question));
    return answers.some((answer) => {
      const key = new Set(this.terms(answer).filter((term) => !cues.has(term)));
      const keysNeeded = Math.ceil((2 * key.size) / 3);
      const cuesNeeded = key.size === 1 ? 2 : 1;
      const lastSeen = new Map<string, number>();
      return memory.some((term, at) => {
        if (key.size === 0 || !(key.has(term) || cues.has(term))) return false;
        lastSeen.set(term, at);
        const held = (wanted: Set<string>) =>
          [...wanted].filter((own) => at - (lastSeen.get(own) ?? -WINDOW) < WINDOW).length;
        return held(key) >= keysNeeded && held(cues) >= cuesNeeded;
      });
    });
  }

  #stem(word: string): string {
    let stem = this.#stems.get(word);
    if (stem === undefined) {
      stem = (this.#forms.get(word) ?? word)
        .replace(/(?<=.{2}[^su])s$/u, '')
        .replace(/(?<=.{3})(?:ing|ed)$/u, '')
        .replace(/(?<=.{3})e$/u, '')
        .replace(/(?<=.{2})y$/u, 'i')
        .replace(/(?<=.{2})([a-z])\1$/u, '$1');
      this.#stems.set(word, stem);
    }
    return stem;
  }
}
