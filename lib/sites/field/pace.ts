const EVERY_MS = 1500;

/**
 * Each reading may rewrite a field that the site saves, so text that is only growing at its end, as it does under
 * typing or a streamed reply, is passed on now and then. Any other change may make the memory stale, and goes at once.
 */
export class Pace {
  private passed: readonly string[] = [];
  private at = Number.NEGATIVE_INFINITY;

  lets(paragraphs: readonly string[]): boolean {
    const { passed } = this;
    const growing = passed.every((text, index) =>
      index === passed.length - 1 ? paragraphs[index]?.startsWith(text) : text === paragraphs[index],
    );
    if (growing && passed.length > 1 && performance.now() - this.at < EVERY_MS) return false;
    this.passed = paragraphs;
    this.at = growing ? performance.now() : Number.NEGATIVE_INFINITY;
    return true;
  }
}
