const chats = new Map();
const id = () => Number(location.pathname.split('/')[2]);
const chat = () => chats.get(id());

async function api(method, path, body?) {
  const headers = { authorization: 'Bearer the-writers-token', 'content-type': 'application/json' };
  return fetch(path, { method, headers, body: body && JSON.stringify(body) });
}

/** A chat that has been opened once comes from the page's own cache. */
async function route() {
  if (!chat()) chats.set(id(), await (await api('GET', `/hampter/chats/${id()}`)).json());
  document.body.textContent = `Chat ${id()}`;
}

async function add(message) {
  chat().chatMessages.unshift(...(await (await api('POST', `/hampter/chats/${id()}/messages`, message)).json()));
}

let socket;

/** The site's own model: one socket for every request, with the token in each frame. */
async function overSocket(body) {
  socket ??= new WebSocket(`wss://${location.host}/generateAlpha`);
  if (socket.readyState === socket.CONNECTING) await new Promise((open) => socket.addEventListener('open', open));
  const requestId = `req_${crypto.randomUUID()}`;
  socket.send(JSON.stringify({ ...body, requestId, Authorization: 'Bearer the-writers-token' }));
  await new Promise((resolve) =>
    socket.addEventListener('message', ({ data }) => data === JSON.stringify({ type: 'done', requestId }) && resolve()),
  );
}

const ROUTES = {
  socket: overSocket,
  fetch: async (body) => (await api('POST', '/generateAlpha', body)).text(),
  unknown: async (body) => (await api('POST', '/generateBeta', body)).text(),
};

/** A send carries only the newest messages. */
async function generate(generateMode, route = 'socket') {
  const chatMessages = chat()
    .chatMessages.filter(({ is_main }) => is_main)
    .slice(0, 150)
    .reverse();
  await ROUTES[route]({ generateMode, chat: chat().chat, chatMessages, userConfig: {} });
}

let routed = route();

window.standIn = {
  add,
  generate,
  ready: () => routed,
  open(next) {
    history.pushState({}, '', `/chats/${next}`);
    routed = route();
  },
  async reload() {
    await api('GET', `/hampter/chats/${id()}`);
  },
  async change(messageId, changes) {
    await api('PATCH', `/hampter/chats/${id()}/messages/${messageId}`, changes);
    Object.assign(
      chat().chatMessages.find((message) => message.id === messageId),
      changes,
    );
  },
  async remove(messageId) {
    await api('DELETE', `/hampter/chats/${id()}/messages`, { message_ids: [messageId] });
    chat().chatMessages = chat().chatMessages.filter((message) => message.id !== messageId);
  },
};
