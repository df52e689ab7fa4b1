import { EngineError } from '../../engines/engine';
import type { ModelManager } from '../../engines/manager';
import type { ModelSource } from '../../scheduler/lane';
import type { Profile } from '../../sites/protocol';
import type { Store } from '../../store/store';
import { Library } from '../library';
import type { OpenStory } from '../open-story';
import { Consents, modelConsent } from './consent';
import { Page, type Sender } from './page';

export const siteModelId = ({ id }: Profile) => `site:${id}`;

/** The library together with the pages that show its stories. It knows nothing of the browser. */
export class Hub {
  readonly consents: Consents;
  readonly #pages = new Set<Page>();

  static async start(store: Store, models: ModelManager): Promise<Hub> {
    const library = await Library.start(store, {
      openModel: (id) => models.open(id),
      siteModel: (story, id) => hub.#siteModel(story, id),
    });
    const hub: Hub = new Hub(library, models);
    return hub;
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
      if (what === 'models') for (const lane of library.scheduler.lanes) lane.reopen();
      library.changed();
    });
  }

  get pages(): Page[] {
    return [...this.#pages];
  }

  connect(sender: Sender): Page {
    const page = new Page(sender, this.library, this.consents);
    this.#pages.add(page);
    return page;
  }

  async disconnect(page: Page): Promise<void> {
    await page.close();
    this.#pages.delete(page);
  }

  /** Of a tab's frames, the one with a story. */
  pageIn(tabId: number): Page | undefined {
    const frames = this.pages.filter(({ sender }) => sender.tabId === tabId);
    return frames.findLast((page) => page.story) ?? frames.findLast((page) => page.trouble) ?? frames[0];
  }

  pageOf(story: OpenStory): Page | undefined {
    return this.pages.findLast((page) => page.story === story);
  }

  async forget(id: string): Promise<void> {
    const showing = this.pages.filter((page) => page.story?.id === id);
    const forgotten = this.library.forget(id);
    for (const page of showing) page.binding.switchOff(page.copy);
    await forgotten;
  }

  /** Any page of the origin will do, and no page of another. */
  #lender(store: Store, origin: string, id: string): { page: Page; profile: Profile } | undefined {
    for (const page of this.pages) {
      if (page.sender.store !== store || page.sender.origin !== origin) continue;
      const profile = page.facts.profiles?.find((offered) => siteModelId(offered) === id);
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
          return page.calls.complete(profile.id, request, signal);
        }
        throw new EngineError('unreachable', 'The site’s model is out of reach. Open the story on its site to go on.');
      },
    });
    return { id, scope, store, open };
  }
}
