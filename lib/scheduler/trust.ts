import { modelName } from '../engines/model-id';
import type { Summaries, Version } from '../memory/summary';
import type { ReadingRecord } from '../store/records';
import type { Store } from '../store/store';
import { testAgainst } from '../store/withdrawn';

/** What is known of the models that write: whose work may be sent, and which model answers to a setting now. It never changes. */
export class Trust {
  readonly #filtered = new WeakMap<Summaries, Summaries>();

  /** Without `readings`, no model is tested and all work stands. */
  constructor(
    private readonly readings?: readonly ReadingRecord[],
    private readonly served: Readonly<Record<string, string | undefined>> = {},
  ) {}

  /** The model behind a `model` setting, which is another than it names once a server's has been swapped. */
  nameOf(id: string): string {
    return this.served[id] ?? modelName(id);
  }

  /** Without what a model wrote under Use It Anyway, once that is withdrawn. The same map if nothing goes. */
  filter(summaries: Summaries): Summaries {
    let kept = this.#filtered.get(summaries);
    if (!kept) {
      const stands = (version: Version) => this.#stands(version);
      const doubted = [...summaries.values()].filter(({ versions }) => !versions.every(stands));
      const left = doubted.map(
        (summary) => [summary.key, { ...summary, versions: summary.versions.filter(stands) }] as const,
      );
      kept = left.length > 0 ? new Map([...summaries, ...left]) : summaries;
      this.#filtered.set(summaries, kept);
    }
    return kept;
  }

  #stands(version: Version): boolean {
    if (!this.readings) return true;
    if (version.passed !== false) return !testAgainst(version, this.readings);
    return this.readings.some(
      ({ result, usedAnyway }) => usedAnyway && result.model === version.model && result.address === version.address,
    );
  }
}

/** The trust of each store's stories. A private window's knows the reading tests taken there, and no other store does. */
export class Trusts {
  readonly #readings = new WeakMap<Store, ReadingRecord[]>();
  #served: Record<string, string | undefined> = {};
  #made = new WeakMap<Store, Trust>();

  constructor(
    private readonly main: Store,
    private readonly tests: boolean,
  ) {}

  in(store: Store): Trust {
    let trust = this.#made.get(store);
    if (!trust) {
      const readings = [...new Set([this.main, store])].flatMap((each) => this.#readings.get(each) ?? []);
      trust = new Trust(this.tests ? readings : undefined, this.#served);
      this.#made.set(store, trust);
    }
    return trust;
  }

  /** Gives that store's reading tests. */
  async reload(store: Store): Promise<ReadingRecord[]> {
    const { models } = await this.main.readPreferences();
    const readings = await store.readings.toArray();
    this.#readings.set(store, readings);
    this.#served = Object.fromEntries(Object.entries(models).map(([name, notes]) => [name, notes?.swappedTo]));
    this.#made = new WeakMap();
    return readings;
  }
}
