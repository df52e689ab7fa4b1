import type { Line } from '../summarize/task';

const GENERATION = 30_000;

/** The sentences picked for one node, or for several neighbours at once. */
export type Picked = Line[] | Line[][];

/** Remembers keys and drafts between plans of one story. It changes how long a plan takes, never what it says. */
export class Memo {
  private fresh = new Map<string, unknown>();
  private old = new Map<string, unknown>();
  private readonly latest = new Map<string, { reasons: readonly unknown[]; value: unknown }>();

  get<T>(id: string, compute: () => T): T {
    let value = this.fresh.get(id) as T | undefined;
    if (value !== undefined) return value;
    value = (this.old.get(id) as T | undefined) ?? compute();
    if (this.fresh.size >= GENERATION) [this.old, this.fresh] = [this.fresh, new Map()];
    this.fresh.set(id, value);
    return value;
  }

  protected peek<T>(id: string): T | undefined {
    return (this.fresh.get(id) ?? this.old.get(id)) as T | undefined;
  }

  /** For a value too large to keep many of: the last one under this name, while each of `reasons` is the same. */
  last<T>(name: string, reasons: readonly unknown[], compute: () => T): T {
    const known = this.latest.get(name);
    const holds = known?.reasons.length === reasons.length && reasons.every((each, at) => each === known.reasons[at]);
    if (!holds) this.latest.set(name, { reasons, value: compute() });
    return this.latest.get(name)?.value as T;
  }

  /** Sentences picked for the node with this key. `variant` is all else that they depend on, such as their size. */
  picked<T extends Picked>(key: string, variant: string, pick: () => T): T {
    return this.get(`${key}/${variant}`, pick);
  }
}
