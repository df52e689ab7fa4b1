import type { Embed } from '../embeddings/vector';
import type { ModelManager } from '../engines/manager';
import { Library } from '../library/library';
import { awaitNextModel } from '../library/next-model';
import type { Store } from '../store/store';
import type { OpenStory } from '../story-state/open-story';
import { Consents, draftsConsent } from './consent';
import { PageConnection, type Sender } from './page-connection';
import { siteModelSource } from './site-models';

/** The library together with the pages that show its stories. It knows nothing of the browser. */
export class Background {
  readonly consents: Consents;
  readonly #pages = new Set<PageConnection>();

  static async start(store: Store, models: ModelManager, embed?: Embed): Promise<Background> {
    const library = await Library.start(store, {
      embed,
      openModel: (id) => models.open(id),
      siteModel: (story, id) => siteModelSource(background, story, id),
    });
    const background: Background = new Background(library, models);
    return background;
  }

  private constructor(
    readonly library: Library,
    readonly models: ModelManager,
  ) {
    this.consents = new Consents(library);
    awaitNextModel(library);
    library.onChange((story) => {
      library.scheduler.rest(this.pages.some((page) => page.generating));
      // Not at once: a change comes in several steps, and a page must not be handed one of the middle ones.
      for (const page of this.pages) if (!story || page.story === story) void page.inOrder(() => page.push());
    });
    models.onChange((what) => {
      if (what === 'models') for (const session of library.scheduler.sessions) session.reopen();
      library.changed();
    });
  }

  get pages(): PageConnection[] {
    return [...this.#pages];
  }

  connect(sender: Sender): PageConnection {
    const page = new PageConnection(sender, this.library, this.consents);
    this.#pages.add(page);
    return page;
  }

  async disconnect(page: PageConnection): Promise<void> {
    await page.close();
    this.#pages.delete(page);
  }

  /** Of a tab's frames, the one with a story. */
  pageIn(tabId: number): PageConnection | undefined {
    const frames = this.pages.filter(({ sender }) => sender.tabId === tabId);
    return frames.findLast((page) => page.story) ?? frames.findLast((page) => page.trouble) ?? frames[0];
  }

  pageOf(story: OpenStory): PageConnection | undefined {
    return this.pages.findLast((page) => page.story === story);
  }

  async forget(id: string): Promise<void> {
    const showing = this.pages.filter((page) => page.story?.id === id);
    const forgotten = this.library.forget(id);
    for (const page of showing) page.binding.switchOff(page.copy);
    await forgotten;
    const declined = draftsConsent(id);
    if (this.consents.has(this.library.store, declined)) await this.consents.set(this.library.store, declined, false);
  }
}
