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

/** How long the server may go on answering with the text from before a save. */
const STALE_MS = 3000;

/** A field on the server, which the page's own editor saves too. */
export class PlotField implements Field {
  private savedAt = Number.NEGATIVE_INFINITY;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    readonly kind: Kind,
    private readonly api: Api,
    private readonly shortId: string,
  ) {}

  /**
   * The page is about to save the writer's text. Until the server can be trusted to show it, the field counts as in
   * use. Resolves when no write of ours is on its way, so that the page's lands last.
   */
  pageSaves(): Promise<unknown> {
    this.savedAt = performance.now();
    return this.writing;
  }

  inUse(): boolean {
    const { activeElement: focused } = document;
    if (focused instanceof HTMLTextAreaElement && hasCaret(focused) && this.kind.isEditor(focused)) return true;
    return performance.now() - this.savedAt < STALE_MS;
  }

  async read(): Promise<string> {
    const [plot] = await this.api.adventure<[Plot]>(this.shortId, this.kind.selection);
    if (!plot) throw new Error(`${this.kind.name} cannot be read.`);
    return this.kind.get(plot) ?? '';
  }

  async write(value: string): Promise<boolean> {
    const written = this.api.mutate(...this.kind.mutation, this.kind.put({ shortId: this.shortId }, value));
    this.writing = written.catch(() => undefined);
    await written;
    return true;
  }
}
