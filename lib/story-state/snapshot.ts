import { compose } from '../memory/compose';
import { type Memory, NO_MEMORY } from '../memory/memory';
import { plan } from '../memory/plan';
import type { Plan, PlanInput } from '../memory/tree';
import { armed } from '../memory/waiting/due';
import type { DraftCache } from './draft-cache';
import { inputOf } from './input';
import type { Recaller } from './recaller';
import type { StoryState } from './state';

/** What follows from one state of a story, each part worked out when it is first wanted. */
export class Snapshot {
  readonly input: PlanInput;
  #plan?: Plan;
  #last?: { query?: string; revision: number; memory: Memory };

  constructor(
    state: StoryState,
    private readonly drafts: DraftCache,
  ) {
    this.input = inputOf(state);
  }

  get plan(): Plan {
    this.#plan ??= plan(this.input, this.drafts);
    return this.#plan;
  }

  get isPlanned(): boolean {
    return this.#plan !== undefined;
  }

  /** A plan with all of a novel's drafts still to pick takes a second, which this spreads over slices. */
  async planInSlices(): Promise<Plan> {
    this.#plan = await this.drafts.inSlices(() => this.#plan ?? plan(this.input, this.drafts));
    return this.#plan;
  }

  get recalls(): boolean {
    const { enabled, recall } = this.input.settings;
    return enabled && recall && this.plan.windowStart > 0;
  }

  /** Waiting notes go by the turn and the cast's aliases too, even with recall off. */
  get readsTurn(): boolean {
    return this.recalls || (this.input.settings.enabled && armed(this.input.marks).length > 0);
  }

  compose(recaller: Recaller, query?: string): Memory {
    const { input } = this;
    if (!input.settings.enabled) return NO_MEMORY;
    if (this.#last?.revision === recaller.revision && this.#last.query === query) return this.#last.memory;
    const recall = this.readsTurn ? recaller.for(query) : undefined;
    const memory = compose(input, this.plan, recall);
    if (!recall || recaller.isWarm) this.#last = { query, revision: recaller.revision, memory };
    return memory;
  }
}
