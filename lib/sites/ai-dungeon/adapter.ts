import type { Adapter } from '../adapter';
import { type Interest, type Outgoing, watchFetch } from '../watch-fetch';
import { Patience, watchPage } from '../watch-page';
import { actionsIn } from './actions';
import { Adventure } from './adventure';
import { Api, isApi, type Operation } from './api';
import { Context } from './capacity';
import type { Plot } from './plot-field';
import { watchSocket } from './socket';

const SIGN_IN_MS = 10_000;
/** The longest that a reply is waited for. */
const REPLY_MS = 60_000;

/** The names of the site's mutations for edit, undo and the like are not known, but each should name an action. */
const ON_ACTIONS = /^[^{]*{\s*(\w*Action|action)/;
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
    const hasMemory = await adventure?.beforeTurn();
    host.generating(true);
    if (hasMemory === false) host.missedTurn();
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
    const changesActions = !turn && mutations.some(({ query }) => ON_ACTIONS.test(query ?? ''));
    const made = changesActions ? adventure?.unheard.expect() : undefined;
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
        made?.(Boolean(response?.ok), listening());
        if (turn && !(response?.ok && listening())) endTurn();
        if (!response?.ok) return;
        const fresh = api.borrow(request);
        const unheard = mutations.length > 0 && !made && !listening();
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

  return { receive: (held) => adventure?.receive(held) };
};

export default aiDungeon;
