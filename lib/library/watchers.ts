import type { OpenStory } from '../story-state/open-story';

/** Which stories the writer is looking at. A watcher is a live connection: a site's page, or one of our own. */
export class Watchers {
  /** The one that was active last comes last. */
  readonly #stories = new Map<object, OpenStory>();

  constructor(private readonly onChange: () => void) {}

  /** `watcher` shows this story now, or none. */
  set(watcher: object, story: OpenStory | undefined): void {
    const before = this.#stories.get(watcher);
    this.#stories.delete(watcher);
    if (story) this.#stories.set(watcher, story);
    if (story !== before) this.onChange();
  }

  /** The one that the writer last attended to comes first. */
  get stories(): OpenStory[] {
    return [...new Set([...this.#stories.values()].reverse())];
  }

  has(story: OpenStory): boolean {
    return this.stories.includes(story);
  }
}
