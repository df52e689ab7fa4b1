const EVERY_MS = 1500;

/**
 * Each reading may rewrite a field that the site saves, so text that is only changing at its end, as it does under
 * typing or a streamed reply, is passed on now and then. Any other change goes at once.
 */
export class Pace {
  private passed: readonly string[] = [];
  private at = Number.NEGATIVE_INFINITY;

  lets(paragraphs: readonly string[]): boolean {
    const { passed } = this;
    const atTheEnd =
      paragraphs.length >= passed.length &&
      passed.every((text, index) => index === passed.length - 1 || text === paragraphs[index]);
    if (atTheEnd && passed.length > 1 && performance.now() - this.at < EVERY_MS) return false;
    this.passed = paragraphs;
    this.at = atTheEnd ? performance.now() : Number.NEGATIVE_INFINITY;
    return true;
  }
}
