import type { Adapter } from '../adapter';
import { type Interest, type Outgoing, watchFetch } from '../watch-fetch';
import { Patience, watchPage } from '../watch-page';
import { actionsIn } from './actions';
import { Adventure } from './adventure';
import { Api, isApi, type Operation } from './api';
import type { Plot } from './plot-field';
import { Context } from './room';
import { watchSocket } from './socket';

const SIGN_IN_MS = 10_000;
/** The longest that a turn waits for a stale block to be replaced, and that a reply is waited for. */
const HOLD_MS = 1500;
const REPLY_MS = 60_000;

const INPUTS = /^(do|say|story)$/;

const openAdventure = () => /^\/adventure\/([^/]+)\/.*play\/?$/.exec(location.pathname)?.[1];

/** The server builds the prompt, so memory has to be saved with the adventure before each turn. */
const aiDungeon: Adapter = (host) => {
  const api = new Api(watchFetch(host.signal, (request) => (isApi(request.url) ? watch(request) : undefined)));
  const context = new Context();
  const patience = new Patience(SIGN_IN_MS);
  let adventure: Adventure | undefined;
  let replyDue: ReturnType<typeof setTimeout> | undefined;

  const listening = watchSocket(host.signal, {
    // Whatever happened while there was no socket has been missed.
    opened: () => void (api.signedIn && adventure?.load()),
    frame(frame) {
      adventure?.hear(frame);
      const last = actionsIn(frame.actionUpdates?.actions)?.at(-1);
      if (last && replyDue && !INPUTS.test(last.type ?? '')) {
        endTurn();
        void adventure?.refresh();
      }
    },
  });

  function endTurn(): void {
    clearTimeout(replyDue);
    replyDue = undefined;
    host.generating(false);
  }

  async function beginTurn(): Promise<void> {
    await Promise.race([adventure?.beforeTurn(), new Promise((resolve) => setTimeout(resolve, HOLD_MS))]);
    host.generating(true);
    clearTimeout(replyDue);
    replyDue = setTimeout(() => {
      endTurn();
      void adventure?.load();
    }, REPLY_MS);
  }

  async function watch(request: Outgoing): Promise<Interest> {
    const body = (await request.json()) as Operation | Operation[] | undefined;
    const mutations = [body ?? []].flat().filter(({ query }) => /^\s*mutation/.test(query ?? ''));
    const turn = mutations.some(({ query }) => query?.includes('actionRequest'));
    let mended = false;
    for (const { query, variables } of mutations) {
      if (!adventure || !variables?.input || !/updateAdventure(State|Plot)/.test(query ?? '')) continue;
      variables.input = await adventure.mend(variables.input as Plot);
      mended = true;
    }
    if (turn) await beginTurn();
    return {
      body: mended ? body : undefined,
      answered(response) {
        if (turn && !(response?.ok && listening())) endTurn();
        if (!response?.ok) return;
        const fresh = api.borrow(request);
        const unheard = mutations.length > 0 && !listening();
        if (unheard || ((fresh || turn) && adventure?.unread)) void adventure?.load();
      },
    };
  }

  watchPage(host.signal, () => {
    const shortId = openAdventure();
    if (shortId !== adventure?.shortId) {
      adventure?.close();
      context.forgetCut();
      adventure = shortId ? new Adventure(shortId, host, api, context) : undefined;
      patience.reset();
      host.show(undefined);
      if (api.signedIn) void adventure?.load();
    }
    if (adventure && !api.signedIn && patience.runsOut()) host.trouble('cannot-read', 'no-session');
    adventure?.resume();
  });

  return { receive: (handed) => adventure?.receive(handed) };
};

export default aiDungeon;
