import { type Adapter, CallError } from '../adapter';
import { type Interest, type Outgoing, watchFetch } from '../watch-fetch';
import { watchPage } from '../watch-page';
import { contextShown, isGeneration, LEAST_TOKENS } from './context';
import { OlderModelStories } from './older-models';
import { type Former, OpenStory } from './open-story';
import { openStory } from './page';

/** The site's requests are only looked at: its stories are encrypted, and its prompts may be token ids. */
const novelAi: Adapter = (host) => {
  let story: OpenStory | undefined;
  let former: Former | undefined;
  const older = new OlderModelStories(host);
  let context = { model: '', tokens: LEAST_TOKENS };
  void host.kept().then((kept) => Object.assign(context, kept.context));

  async function measure(request: Outgoing): Promise<void> {
    const shown = contextShown(await request.json());
    // A prompt that is a little longer than the last is no reason to plan the timeline again.
    if (!shown || (shown.model === context.model && shown.tokens < context.tokens * 1.2)) return;
    context = shown;
    host.keep('context', context);
  }

  watchFetch(host.signal, (request): Interest | undefined => {
    // Such a request may be a summary of our own. The companion's hooks tell of the writer's.
    const lent = story?.link.state === 'joined' && request.url.pathname.startsWith('/oa/');
    if (!isGeneration(request.url) || lent) return undefined;
    void measure(request);
    host.generating(true);
    story?.sawTurn(request.url.pathname.startsWith('/ai/'));
    return {
      async answered(response) {
        await response?.text().catch(() => undefined);
        host.generating(false);
      },
    };
  });

  watchPage(host.signal, () => {
    const id = openStory();
    if (id !== story?.id) {
      former = story?.close() ?? former;
      story = id
        ? new OpenStory(id, host, () => context.tokens, older, former?.id === id ? undefined : former)
        : undefined;
      host.show(undefined);
    }
    story?.look();
  });

  return {
    receive: (held) => story?.receive(held),
    complete: (_profile, request, signal) =>
      story?.link.complete(request, signal) ?? Promise.reject(new CallError('unreachable')),
  };
};

export default novelAi;
