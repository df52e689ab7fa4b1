import type { PreparedMemory } from '../../protocol/page';
import type { Passage } from '../../story/passage';
import type { Held, Reading } from '../adapter';
import { Changes } from '../page/changes';
import { revise } from '../page/revise';

/** The memory of a site that cannot be made to wait: the worker's last, less whatever the story has lost since. */
export class FreshMemory {
  /** Something is being held back, so the worker should hear of the story at once. */
  isBehind = false;
  private held: Held | undefined;
  /** The story as it opened, until the worker has spoken. The field may hold a block from the last visit. */
  private opening: readonly Passage[] | undefined;
  private hasHeard = false;

  /** `passages` is the story at this instant, if it can be read. */
  constructor(
    private readonly passages: () => readonly Passage[] | undefined,
    private readonly put: (prepared: PreparedMemory | undefined) => void,
  ) {}

  shown({ passages }: Reading): void {
    if (!this.hasHeard) this.opening ??= passages;
  }

  /** The story may have moved on while this was on its way. */
  take(held: Held | undefined): void {
    this.held = held;
    this.opening = undefined;
    this.hasHeard = true;
    this.isBehind = false;
    if (held) this.revise(held, this.passages() ?? held.reading.passages);
    else this.put(undefined);
  }

  /** To be called as soon as the story may have changed. */
  check(): void {
    const { held, opening } = this;
    const passages = (held ?? opening) && this.passages();
    if (!passages) return;
    if (held) this.revise(held, passages);
    else if (opening && new Changes(opening.slice(0, -1), passages).gone.length > 0) this.take(undefined);
  }

  private revise(held: Held, passages: readonly Passage[]): void {
    const prepared = revise(held, passages);
    this.isBehind = !prepared || prepared.dropped !== undefined;
    this.put(prepared);
  }
}
