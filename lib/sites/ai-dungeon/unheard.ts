/** The socket tells of a change within a moment of the server making it. One that it has not told of by now was lost. */
const OVERDUE_MS = 1000;

/** The changes to the story that the page has asked for, and that we have yet to hear the outcome of. */
export class Unheard {
  private readonly changes = new Set<() => void>();
  private all: Promise<unknown> = Promise.resolve();

  /** `reread` gets the whole story from the server. */
  constructor(private readonly reread: () => Promise<unknown>) {}

  get isEmpty(): boolean {
    return this.changes.size === 0;
  }

  /** Resolves once every change so far has been heard of. */
  get settled(): Promise<unknown> {
    return this.all;
  }

  /** The page is asking for a change. Call what this returns when the server has answered. */
  expect(): (isMade: boolean, isListening: boolean) => void {
    let settle = () => {};
    const settled = new Promise<void>((resolve) => {
      settle = () => {
        this.changes.delete(settle);
        resolve();
      };
    });
    this.changes.add(settle);
    this.all = this.all.then(() => settled);
    return (isMade, isListening) => {
      const reread = () => this.changes.has(settle) && this.reread().then(settle);
      if (isMade) setTimeout(reread, isListening ? OVERDUE_MS : 0);
      else settle();
    };
  }

  heard(): void {
    const [oldest] = this.changes;
    oldest?.();
  }
}
