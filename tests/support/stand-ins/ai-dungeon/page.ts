import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';

const AUTOSAVE_MS = 300;
const root = createRoot(document.getElementById('app'));
const shortId = () => location.pathname.split('/')[2];

async function graphql(query, variables) {
  const response = await fetch('https://api.aidungeon.com/graphql', {
    method: 'POST',
    headers: { authorization: 'firebase the-writers-token', 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  return (await response.json()).data;
}

const mutate = async (name, input) =>
  (
    await graphql(`mutation Page($input: Input) { ${name}(input: $input) }`, {
      input: { shortId: shortId(), ...input },
    })
  )[name];

/** It keeps the text that it was opened with, never fetches it again, and saves the whole of it after each change. */
function Editor({ initial, save, ...properties }) {
  const [{ value, timer }, set] = useState({ value: initial });
  function onChange({ target }) {
    clearTimeout(timer);
    set({ value: target.value, timer: setTimeout(save, AUTOSAVE_MS, target.value) });
  }
  return h('textarea', { value, onChange, ...properties });
}

let socket: WebSocket;
async function connect() {
  socket = new WebSocket('wss://api.aidungeon.com/graphql');
  await new Promise((resolve) => socket.addEventListener('open', resolve));
  socket.send(shortId());
}

async function route() {
  const query = 'query Page($shortId: String) { adventure(shortId: $shortId) { memory state { storySummary } } }';
  const { adventure } = await graphql(query, { shortId: shortId() });
  if (socket) socket.send(shortId());
  else await connect();
  const summary = h(Editor, {
    id: 'summary',
    initial: adventure.state.storySummary,
    save: (storySummary) => mutate('updateAdventureState', { state: { storySummary } }),
  });
  const essentials = h(Editor, {
    placeholder: 'Enter important information about the adventure',
    initial: adventure.memory,
    save: (memory) => mutate('updateAdventurePlot', { memory }),
  });
  const heading = h('div', { role: 'heading' }, 'Story Summary');
  root.render(
    h(
      'div',
      { key: shortId() },
      h('div', { className: 'is_Column' }, heading, summary),
      essentials,
      h('textarea', { id: 'game-text-input' }),
    ),
  );
}

const routed = route();

window.standIn = {
  mutate,
  connect,
  ready: () => routed,
  open(id) {
    history.pushState({}, '', `/adventure/${id}/a-tale/play`);
    return route();
  },
};
