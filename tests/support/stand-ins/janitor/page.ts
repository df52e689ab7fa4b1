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

/** A send carries only the newest messages. */
async function generate(generateMode) {
  const chatMessages = chat()
    .chatMessages.filter(({ is_main }) => is_main)
    .slice(0, 150)
    .reverse();
  await (await api('POST', '/generateAlpha', { generateMode, chat: chat().chat, chatMessages, userConfig: {} })).text();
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
