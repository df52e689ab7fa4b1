import { Memo, type Picked } from '../memory/memo';
import { descendants, type Plan } from '../memory/tree';
import { giveWay, SLICE_MS } from '../platform/time-slices';
import type { DraftsRecord } from '../store/records';

/** A node's draft is picked at several sizes as the timeline shifts. Only those last used are worth keeping. */
const SIZES_KEPT = 4;

interface Slice {
  until: number;
  hasPicked: boolean;
  /** The drafts that there was no time for, which are cheaper to go back to than the whole plan. */
  skipped: (() => unknown)[];
}

/**
 * A memo whose drafts can be saved, and picked ahead of need. The background sleeps after 30 seconds of quiet, and
 * picking a novel's drafts again each time that it wakes would take seconds.
 */
export class DraftCache extends Memo {
  /** Some were picked that the store does not have. */
  hasNew = false;
  /** By node key and variant, the last used last. */
  #drafts: Map<string, Picked>;
  #slice?: Slice;
  /** The last slice did not get through, so one more caller must wait its turn. */
  #isUnderWay = false;

  constructor(saved: DraftsRecord['drafts'] = []) {
    super();
    this.#drafts = new Map(saved);
  }

  override picked<T extends Picked>(key: string, variant: string, pick: () => T): T {
    const id = `${key}/${variant}`;
    const saved = this.#drafts.get(id) as T | undefined;
    const lines = saved ?? this.peek<T>(id) ?? this.#pickInTime(pick, () => this.picked(key, variant, pick));
    if (!lines) return [] as Picked as T;
    this.#drafts.delete(id);
    this.#drafts.set(id, lines);
    this.hasNew ||= !saved;
    return this.get(id, () => lines);
  }

  /**
   * Calls `read`, which must change nothing, until it gets through within one slice of time. Drafts that a slice has
   * no time for are left empty, and what was read from them is thrown away.
   */
  async inSlices<T>(read: () => T): Promise<T> {
    if (this.#isUnderWay) await giveWay();
    for (let resume: (() => unknown) | undefined; ; await giveWay()) {
      const slice: Slice = { until: performance.now() + SLICE_MS, hasPicked: false, skipped: [] };
      this.#slice = slice;
      try {
        resume?.();
        const result = slice.skipped.length === 0 && { value: read() };
        this.#isUnderWay = slice.skipped.length > 0;
        if (result && !this.#isUnderWay) return result.value;
        [resume] = slice.skipped;
      } finally {
        this.#slice = undefined;
      }
    }
  }

  #pickInTime<T>(pick: () => T, again: () => unknown): T | undefined {
    const slice = this.#slice;
    if (!slice) return pick();
    const before = slice.skipped.length;
    const isLate = before > 0 || (slice.hasPicked && performance.now() > slice.until);
    const lines = isLate ? undefined : pick();
    if (isLate || slice.skipped.length > before) {
      // A draft that is picked from skipped ones stands for them all.
      slice.skipped.splice(before, Infinity, again);
      return undefined;
    }
    slice.hasPicked = true;
    return lines;
  }

  /** Lets go of all but the drafts of this plan's nodes, and returns those. */
  keepFor(plan: Plan): DraftsRecord['drafts'] {
    const left = new Map(descendants(plan.timeline).map(({ key }) => [key, SIZES_KEPT]));
    const kept = [...this.#drafts].reverse().filter(([id]) => {
      const [key = ''] = id.split('/');
      const count = left.get(key) ?? 0;
      left.set(key, count - 1);
      return count > 0;
    });
    this.#drafts = new Map(kept.reverse());
    this.hasNew = false;
    return kept;
  }
}
