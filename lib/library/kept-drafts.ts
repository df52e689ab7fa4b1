import { Memo } from '../memory/plan';
import { descendants, type Plan } from '../memory/tree';
import type { DraftsRecord } from '../store/records';
import type { Line } from '../summarize/task';

/** A node's draft is picked at several sizes as the timeline shifts. Only those last used are worth keeping. */
const SIZES_KEPT = 4;

/**
 * A memo whose drafts can be saved. The worker sleeps after 30 seconds of quiet, and picking a novel's drafts again
 * each time that it wakes would take seconds.
 */
export class KeptDrafts extends Memo {
  /** Some were picked that the store does not have. */
  hasNew = false;
  #drafts: Map<string, Line[]>;

  constructor(saved: DraftsRecord['drafts'] = []) {
    super();
    this.#drafts = new Map(saved);
  }

  override get<T>(id: string, compute: () => T): T {
    const saved = this.#drafts.get(id) as T | undefined;
    const value = saved ?? super.get(id, compute);
    // Drafts are the only lists in a memo, and are named by their node's key and a size.
    if (Array.isArray(value)) {
      this.#drafts.delete(id);
      this.#drafts.set(id, value);
      this.hasNew ||= !saved;
    }
    return value;
  }

  /** Lets go of all but the drafts of this plan's nodes, and returns those. */
  keepFor(plan: Plan): DraftsRecord['drafts'] {
    const left = new Map(descendants(plan.timeline).map(({ key }) => [key, SIZES_KEPT]));
    const kept = [...this.#drafts].reverse().filter(([id]) => {
      const [key = ''] = id.split(/\W/);
      const count = left.get(key) ?? 0;
      left.set(key, count - 1);
      return count > 0;
    });
    this.#drafts = new Map(kept.reverse());
    this.hasNew = false;
    return kept;
  }
}
