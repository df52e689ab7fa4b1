import type { Passage } from '../../story/passage';
import { Changes } from '../page/changes';
import { nextTask } from '../page/next-task';

interface Block {
  text: string;
  passages: Passage[];
}

const BLOCK = 150_000;

/** Were the story now to be read in another way, much of its opening would have changed with it. */
function opensAlike(old: Passage[], now: Passage[]): boolean {
  const changed = new Changes(old, now).gone.length + new Changes(now, old).gone.length;
  return changed < Math.min(20, old.length / 10);
}

/**
 * Parses an editor's whole text again and again, at the cost of what has changed. The text is kept in blocks, each
 * parsed after the first, since how a story opens decides how the rest of it is read.
 */
export class Rereader {
  private blocks: Block[] = [];
  private seam = '';

  /** A block starts at `turnMark` in a text that has it, and otherwise at a new line. */
  constructor(
    private readonly parse: (text: string) => Passage[],
    private readonly turnMark = '\n',
  ) {}

  read(text: string): Passage[] {
    while (this.step(text));
    return ([] as Passage[]).concat(...this.blocks.map(({ passages }) => passages));
  }

  /** Does the work of `read` ahead of it, in short tasks. */
  async readAhead(text: () => string): Promise<void> {
    while (this.step(text())) await nextTask();
  }

  /** Parses the first stretch of `text` that no block holds. False once there is none. */
  private step(text: string): boolean {
    const seam = text.includes(this.turnMark) ? this.turnMark : '\n';
    if (seam !== this.seam) this.blocks = [];
    this.seam = seam;
    const holds = ({ text: own }: Block, at: number) =>
      text.slice(at, at + own.length) === own &&
      (at + own.length === text.length || (own.length >= BLOCK && text.startsWith(seam, at + own.length)));

    let [done, at] = [0, 0];
    for (let block = this.blocks[0]; block && holds(block, at); block = this.blocks[++done]) at += block.text.length;
    if (at === text.length) {
      this.blocks.length = done;
      return false;
    }

    // An edit moves all the later blocks, so the new one ends where the next of them now starts.
    const later = this.blocks.slice(done + 1);
    const resume = later[0] ? text.indexOf(later[0].text.slice(0, 200), at + BLOCK) : -1;
    const end = resume > 0 && resume < at + 2 * BLOCK ? resume : text.indexOf(seam, at + BLOCK * 1.1);
    const own = text.slice(at, end < 0 ? undefined : end);
    const opening = done > 0 ? this.blocks[0] : undefined;
    const passages = this.parse((opening?.text ?? '') + own).slice(opening?.passages.length);
    const kept = done > 0 || opensAlike(this.blocks[0]?.passages ?? [], passages) ? later : [];
    this.blocks = [...this.blocks.slice(0, done), { text: own, passages }, ...kept];
    return true;
  }
}
