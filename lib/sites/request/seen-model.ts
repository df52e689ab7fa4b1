import type { Completion, CompletionRequest } from '../../engines/engine';
import type { Profile } from '../../protocol/page';
import type { ThinkingTags } from '../../story/thinking';
import type { Host } from '../adapter';
import { localServer } from '../local-server';
import { post, Refusal } from '../own-model/post';
import { CURRENT, stillOffered } from '../own-model/profile';
import { completionFrom, type SiteReply } from '../own-model/reply';
import type { Outgoing } from '../watch-fetch';
import { type Dialect, dialectOf, type Seen } from './dialects';

const LISTING_MS = 5000;
const MODEST_CONTEXT = 4096;
/** The server has no such address, or cannot put its model's template on. */
const NO_CHAT = /^(404|405|501)\b|template|TypeError/i;

interface Way {
  profile: Profile;
  dialect: Dialect;
  /** The page's own headers, key and all. They never leave this object, but for the server that they were meant for. */
  init: RequestInit;
}

/** The model that the page last called for the story, lent to the summariser by calling it the way the page did. */
export class SeenModel {
  #way?: Way;
  #server?: string;
  #turns = 0;

  constructor(
    private readonly host: Pick<Host, 'tell'>,
    /** Not watched, so that our own calls are never taken for the writer's turns. */
    private readonly direct: typeof fetch,
    private readonly tags: () => Partial<ThinkingTags> = () => ({}),
  ) {}

  /** Takes note of a turn of the writer's. Nothing waits for it. */
  async saw({ url, headers, credentials }: Outgoing, body: object, context: number): Promise<void> {
    const turn = ++this.#turns;
    const dialect = dialectOf({ url, body: body as Seen['body'] });
    const init = { headers, credentials };
    this.#server = localServer(url);
    // Until the listing is in, nothing may go to a server that the page has just left.
    if (this.#way?.profile.provider !== url.host) this.#way = undefined;
    const model = dialect && (dialect.model ?? (await this.#listed(dialect, init)) ?? url.host);
    if (turn !== this.#turns) return;
    const profile = {
      id: CURRENT,
      provider: url.host,
      contextTokens: Math.floor(context) || MODEST_CONTEXT,
      current: true,
    };
    this.#way = dialect && model ? { dialect, init, profile: { ...profile, name: model, model } } : undefined;
    this.tell();
  }

  /** Says again what is on offer, as is needed after a change of story. `server` is one that the page's settings name. */
  tell(server = this.#server): void {
    this.host.tell({ server, profiles: this.#way && [this.#way.profile] });
  }

  readonly complete = async (asked: Profile, request: CompletionRequest, signal: AbortSignal): Promise<Completion> => {
    await this.#noticeSwap();
    signal.throwIfAborted();
    const { dialect, init } = stillOffered(asked, this.#way);
    const { stop } = dialect;
    const hangUp = () => void (stop && post(this.direct, stop.url, stop.body, init).catch(() => {}));
    signal.addEventListener('abort', hangUp);
    try {
      return completionFrom(await this.#ask(dialect, request, { ...init, signal }), request.maxTokens, this.tags());
    } finally {
      signal.removeEventListener('abort', hangUp);
    }
  };

  /** A server that is not told which model to use may have been given another since the writer's turn. */
  async #noticeSwap(): Promise<void> {
    const way = this.#way;
    const model = way && !way.dialect.model && (await this.#listed(way.dialect, way.init));
    if (!model || way !== this.#way) return;
    way.profile = { ...way.profile, name: model, model };
    this.tell();
  }

  async #ask(dialect: Dialect, request: CompletionRequest, init: RequestInit): Promise<SiteReply> {
    let refusal: unknown;
    for (const { url, body } of dialect.calls(request)) {
      try {
        return await post(this.direct, url, body, init);
      } catch (error) {
        refusal = error;
        if (!(error instanceof Refusal && NO_CHAT.test(error.complaint))) break;
      }
    }
    throw refusal;
  }

  /** If the server is too busy to say, its model is taken to be the same as before. */
  async #listed({ listing }: Dialect, init: RequestInit): Promise<string | undefined> {
    if (!listing) return undefined;
    try {
      const response = await this.direct(listing, { ...init, signal: AbortSignal.timeout(LISTING_MS) });
      const { data } = await response.json();
      return data.length === 1 ? String(data[0].id).slice(0, 1000) : undefined;
    } catch {
      return this.#way?.profile.provider === listing.host ? this.#way.profile.model : undefined;
    }
  }
}
