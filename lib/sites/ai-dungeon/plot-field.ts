import { sameText, withoutBlock } from '../field/block';
import type { Field } from '../field/block-keeper';
import { hasCaret } from '../field/text-box';
import type { Api } from './api';

/** The part of an adventure, or of a mutation's input, that holds the plot fields. */
export interface Plot {
  shortId?: string;
  memory?: string | null;
  state?: { storySummary?: string | null } | null;
}

interface Kind {
  name: string;
  selection: string;
  mutation: [name: string, inputType: string];
  get(plot: Plot): string | null | undefined;
  /** `plot` with another value in this field. */
  put(plot: Plot, value: string): Plot;
  isEditor(element: Element): boolean;
}

export const STORY_SUMMARY: Kind = {
  name: 'Story Summary',
  selection: 'state { storySummary }',
  mutation: ['updateAdventureState', 'AdventureStateInput'],
  get: (plot) => plot.state?.storySummary,
  put: (plot, storySummary) => ({ ...plot, state: { ...plot.state, storySummary } }),
  isEditor: (element) =>
    [...document.querySelectorAll('[role=heading]')].some(
      (heading) => heading.textContent === 'Story Summary' && heading.closest('.is_Column')?.contains(element),
    ),
};

export const PLOT_ESSENTIALS: Kind = {
  name: 'Plot Essentials',
  selection: 'memory',
  mutation: ['updateAdventurePlot', 'AdventurePlotInput'],
  get: (plot) => plot.memory,
  put: (plot, memory) => ({ ...plot, memory }),
  isEditor: (element) => element.matches('[placeholder*="important information about the adventure"]'),
};

/** The server can go on answering with the text from before a save. This is how long it is given, and how often. */
const SAVING_MS = 1000;
const READS = 5;

/** A field on the server, which the page's own editor saves too. */
export class PlotField implements Field {
  private savedAt = Number.NEGATIVE_INFINITY;
  /** The writer's text as the page last saved it, until the server has shown it. */
  private awaited: string | undefined;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    readonly kind: Kind,
    private readonly api: Api,
    private readonly shortId: string,
  ) {}

  /**
   * The page is about to save this, and for a moment the field counts as in use.
   * Resolves when no write of ours is on its way, so that the page's lands last.
   */
  pageSaves(value: string): Promise<unknown> {
    this.awaited = withoutBlock(value);
    this.savedAt = performance.now();
    return this.writing;
  }

  inUse(): boolean {
    const { activeElement: focused } = document;
    if (focused instanceof HTMLTextAreaElement && hasCaret(focused) && this.kind.isEditor(focused)) return true;
    return performance.now() - this.savedAt < SAVING_MS;
  }

  async read(): Promise<string> {
    for (let reads = 1; ; reads++) {
      const [plot] = await this.api.adventure<[Plot]>(this.shortId, this.kind.selection);
      if (!plot) throw new Error(`${this.kind.name} cannot be read.`);
      const value = this.kind.get(plot) ?? '';
      // Writing on top of an old answer would undo what the writer has just typed.
      if (this.awaited === undefined || sameText(withoutBlock(value), this.awaited) || reads === READS) {
        this.awaited = undefined;
        return value;
      }
      await new Promise((resolve) => setTimeout(resolve, SAVING_MS));
    }
  }

  async write(value: string): Promise<boolean> {
    const written = this.api.mutate(...this.kind.mutation, this.kind.put({ shortId: this.shortId }, value));
    this.writing = written.catch(() => undefined);
    await written;
    return true;
  }
}
