import { Memo, type Picked } from '../memory/memo';
import { descendants, type Plan } from '../memory/tree';
import { giveWay, SLICE_MS } from '../platform/time-slices';
import type { DraftsRecord } from '../store/records';

/** A node's draft is picked at several sizes as the timeline shifts. Only those last used are worth keeping. */
const SIZES_KEPT = 4;

/** Thrown through a plan when its spell is over. What was picked by then is remembered. */
class OutOfTime {
  /** The outermost draft that was being picked, which is cheaper to go back to than the whole plan. */
  unfinished?: () => unknown;
}

/**
 * A memo whose drafts can be saved. The worker sleeps after 30 seconds of quiet, and picking a novel's drafts again
 * each time that it wakes would take seconds.
 */
export class DraftCache extends Memo {
  /** Some were picked that the store does not have. */
  hasNew = false;
  /** By node key and variant, the last used last. */
  #drafts: Map<string, Picked>;
  #spell?: { until: number; hasPicked: boolean };
  /** The last spell did not get through, so one more caller must wait its turn. */
  #isUnderWay = false;

  constructor(saved: DraftsRecord['drafts'] = []) {
    super();
    this.#drafts = new Map(saved);
  }

  override picked<T extends Picked>(key: string, variant: string, pick: () => T): T {
    const id = `${key}/${variant}`;
    const saved = this.#drafts.get(id) as T | undefined;
    const lines = super.picked(key, variant, () => saved ?? this.#inTime(key, variant, pick));
    this.#drafts.delete(id);
    this.#drafts.set(id, lines);
    this.hasNew ||= !saved;
    return lines;
  }

  /** Calls `plan`, which must change nothing, as often as it takes to get through it within one spell. */
  async inSlices<T>(plan: () => T): Promise<T> {
    let unfinished: OutOfTime['unfinished'];
    if (this.#isUnderWay) await giveWay();
    for (; ; await giveWay()) {
      this.#spell = { until: performance.now() + SLICE_MS, hasPicked: false };
      try {
        this.#isUnderWay = false;
        unfinished?.();
        return plan();
      } catch (thrown) {
        if (!(thrown instanceof OutOfTime)) throw thrown;
        ({ unfinished } = thrown);
        this.#isUnderWay = true;
      } finally {
        this.#spell = undefined;
      }
    }
  }

  #inTime<T extends Picked>(key: string, variant: string, pick: () => T): T {
    const spell = this.#spell;
    if (!spell) return pick();
    try {
      if (spell.hasPicked && performance.now() > spell.until) throw new OutOfTime();
      const lines = pick();
      spell.hasPicked = true;
      return lines;
    } catch (thrown) {
      if (thrown instanceof OutOfTime) thrown.unfinished = () => this.picked(key, variant, pick);
      throw thrown;
    }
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
