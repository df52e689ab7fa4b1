import { EngineError } from '../engines/engine';
import type { ModelManager } from '../engines/manager';
import { Library } from '../library/library';
import type { Profile } from '../protocol/page';
import type { ModelSource } from '../scheduler/model-session';
import type { Store } from '../store/store';
import type { OpenStory } from '../story-state/open-story';
import { Consents, modelConsent } from './consent';
import { PageConnection, type Sender } from './page-connection';

export const siteModelId = ({ id }: Profile) => `site:${id}`;

/** The library together with the pages that show its stories. It knows nothing of the browser. */
export class Background {
  readonly consents: Consents;
  readonly #pages = new Set<PageConnection>();

  static async start(store: Store, models: ModelManager): Promise<Background> {
    const library = await Library.start(store, {
      openModel: (id) => models.open(id),
      siteModel: (story, id) => background.#siteModel(story, id),
    });
    const background: Background = new Background(library, models);
    return background;
  }

  private constructor(
    readonly library: Library,
    readonly models: ModelManager,
  ) {
    this.consents = new Consents(library);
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
  }

  /** Any page of the origin will do, and no page of another. */
  #lender(store: Store, origin: string, id: string): { page: PageConnection; profile: Profile } | undefined {
    for (const page of this.pages) {
      if (page.sender.store !== store || page.sender.origin !== origin) continue;
      const profile = page.info.profiles?.find((offered) => siteModelId(offered) === id);
      if (profile && this.consents.has(store, modelConsent(origin, profile))) return { page, profile };
    }
    return undefined;
  }

  #siteModel({ store, origin }: OpenStory, id: string): ModelSource | undefined {
    const offered = this.#lender(store, origin, id)?.profile;
    if (!offered) return undefined;
    const { provider, model, contextTokens } = offered;
    const address = `${origin} ${provider}`;
    const scope = JSON.stringify([address, model, contextTokens, store === this.library.store]);
    const limits = { contextTokens, parallel: 1, metered: true };
    const open: ModelSource['open'] = async () => ({
      address,
      model,
      ...limits,
      complete: async (request, signal) => {
        const { page, profile } = this.#lender(store, origin, id) ?? {};
        if (page && profile?.provider === provider && profile.model === model) {
          return page.calls.complete(profile, request, signal);
        }
        throw new EngineError('unreachable', 'The site’s model is out of reach. Open the story on its site to go on.');
      },
    });
    return { id, scope, store, open };
  }
}
