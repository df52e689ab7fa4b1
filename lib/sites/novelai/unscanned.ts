/** Edits that the editor has shown and the companion has yet to tell of. */
export class Unscanned {
  /** From each text that a paragraph has had to the one that it has now. */
  private readonly edits = new Map<string, string>();
  /** The companion has been asked for the story since the last of them. */
  isAskedFor = true;

  add(edits: readonly (readonly [was: string, is: string])[]): void {
    for (const [was, is] of edits) {
      for (const [first, latest] of this.edits) if (latest === was && was) this.edits.set(first, is);
      if (was) this.edits.set(was, is);
      this.edits.delete(is);
      this.isAskedFor = false;
    }
  }

  /** The companion has answered all that it was asked. */
  answered(): void {
    if (this.isAskedFor) this.edits.clear();
  }

  appliedTo(paragraphs: readonly string[]): readonly string[] {
    return this.edits.size > 0 ? paragraphs.map((text) => this.edits.get(text) ?? text) : paragraphs;
  }
}
