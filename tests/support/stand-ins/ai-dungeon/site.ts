import { call, pageOf } from '../hosted';
import { newestWithin, REPLY } from '../prompting';

const MOST_ROWS = 300;

/** AI Dungeon: its GraphQL API, its socket, and a server that builds the prompt. */
export function aiDungeon() {
  const html = pageOf(new URL('page.ts', import.meta.url));
  const adventures = new Map();
  const sockets = new Map();
  const live = ({ actions }) => actions.filter(({ undoneAt }) => !undoneAt);

  function publish({ shortId }, data) {
    for (const [socket, wants] of sockets) {
      if (wants === shortId) socket.send(JSON.stringify({ type: 'next', payload: { data } }));
    }
  }

  function add(adventure, type, text) {
    const stored = type === 'do' ? `\n> ${text}\n` : text;
    const action = { id: String(adventure.actions.length), type, text: stored, undoneAt: null, deletedAt: null };
    adventure.actions.push(action);
    return action;
  }

  function update(adventure, type, actions) {
    const tell = () => publish(adventure, { actionUpdates: { adventureId: adventure.id, type, actions } });
    if (adventure.socketLagMs) setTimeout(tell, adventure.socketLagMs);
    else tell();
    return { success: true };
  }

  /** Story Summary has the least claim to the room for required parts, and is cut from its end. */
  function buildPrompt(adventure) {
    const { memory, storySummary, context, hiddenTokens } = adventure;
    const summary = storySummary.slice(0, Math.max(0, (context * 0.7 - hiddenTokens) * 4 - memory.length));
    const required = ['Narrate. '.repeat((hiddenTokens * 4) / 9), memory, summary];
    const history = newestWithin(
      live(adventure).map(({ text }) => text),
      context - required.join('').length / 4,
    );
    const sections = [...required, history.join(' ')];
    publish(adventure, { contextUpdate: { contextSections: sections.map((text) => ({ type: 'part', text })) } });
    return sections.join('\n');
  }

  function save(adventure, changes) {
    if (adventure.refusesWrites) return { success: false, message: 'No.' };
    adventure.stale = { memory: adventure.memory, storySummary: adventure.storySummary };
    Object.assign(adventure, changes);
    adventure.writes++;
    return { success: true };
  }

  const mutations = {
    updateAdventureState: (adventure, { state }) => save(adventure, state),
    updateAdventurePlot: (adventure, { memory }) => save(adventure, { memory }),
    actionRequest(adventure, { type, text }) {
      const retried = type === 'retry' && Object.assign(live(adventure).at(-1), { undoneAt: 'now' });
      const first = retried || add(adventure, type, text);
      const prompt = buildPrompt(adventure);
      update(adventure, 'create', [first, add(adventure, 'continue', retried ? text : REPLY)]);
      return { prompt };
    },
    changeActions: (adventure, { ids, changes }) =>
      update(
        adventure,
        'update',
        ids.map((id) => Object.assign(adventure.actions[id], changes)),
      ),
  };

  function run({ query, variables: { shortId, input } }) {
    const adventure = adventures.get(shortId ?? input.shortId);
    const name = /(\w+)\(input/.exec(query)?.[1];
    if (name) return { data: { [name]: mutations[name](adventure, input) } };
    if (adventure.renamed?.test(query)) return { errors: [{ message: 'Cannot query that field.' }] };
    const [, limit, offset] = /limit: (\d+), offset: (\d+), desc: true/.exec(query) ?? [];
    if (limit) {
      const rows = adventure.actions.toReversed().slice(offset).slice(0, Math.min(MOST_ROWS, limit));
      return { data: { adventure: { actionWindow: rows } } };
    }
    if (query.includes('storyCards')) return { data: { adventure: { storyCards: adventure.storyCards ?? [] } } };
    // The first read after a write has the text from before it.
    const { id, title, memory, storySummary, lastSummarizedActionId } = { ...adventure, ...adventure.stale };
    adventure.stale = undefined;
    const state = { storySummary, lastSummarizedActionId };
    return { data: { adventure: { id, title, memory, state, actionCount: adventure.actions.length } } };
  }

  function answer({ url, headers, body }) {
    if (url.host === 'play.aidungeon.com') return html;
    if (headers.authorization !== 'firebase the-writers-token') return { status: 401 };
    return Array.isArray(body) ? body.map(run) : run(body);
  }

  function connect(socket) {
    socket.on('message', (shortId) => sockets.set(socket, String(shortId)));
    socket.on('close', () => sockets.delete(socket));
  }

  function driver(page, traits = {}) {
    const change = (ids, changes) => call(page, 'mutate', 'changeActions', { ids, changes });
    const act = async (type, text) => (await call(page, 'mutate', 'actionRequest', { type, text })).prompt;
    const site = {
      /** The server's record of the open adventure. */
      adventure: undefined,
      url: () => page.url(),
      async open({ name, passages }) {
        const shortId = name.replaceAll(' ', '-');
        if (!adventures.has(shortId)) {
          const plot = { memory: '', storySummary: '', lastSummarizedActionId: '', context: 4000, hiddenTokens: 0 };
          const created = { shortId, id: `${adventures.size + 1}`, title: name, actions: [], writes: 0, ...plot };
          for (const [index, text] of passages.entries()) add(created, index % 2 ? 'continue' : 'do', text);
          adventures.set(shortId, Object.assign(created, traits));
        }
        site.adventure = adventures.get(shortId);
        if (page.url().includes('aidungeon.com')) await call(page, 'open', shortId);
        else await page.goto(`https://play.aidungeon.com/adventure/${shortId}/a-tale/play`);
        await call(page, 'ready');
      },
      send: (text) => act('do', text),
      retry: (text) => act('retry', text),
      change,
      edit: (index, text) => change([index], { text }),
      undo: () => change([live(site.adventure).at(-1).id], { undoneAt: 'now' }),
      saved: async () => live(site.adventure).map(({ text }) => text.trim().replace(/^> /, '')),
      held: async () => `${site.adventure.memory}\n${site.adventure.storySummary}`,
      dropSockets() {
        for (const socket of sockets.keys()) socket.terminate();
      },
      async redesign() {
        site.adventure.renamed = /actionWindow/;
        site.dropSockets();
        await call(page, 'connect');
      },
    };
    return site;
  }

  return { hosts: /^(play|api)\.aidungeon\.com$/, answer, connect, driver };
}
