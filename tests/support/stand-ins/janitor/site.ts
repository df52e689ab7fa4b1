import { call, pageOf } from '../hosted';
import { newestWithin, REPLY } from '../prompting';

/** JanitorAI. A send goes by `route`. With `proxy`, it is answered with its prompt; with `ignoresCopy`, the saved Chat Memory is used. */
export function janitor() {
  const html = pageOf(new URL('page.ts', import.meta.url));
  const chats = [];
  let ids = 1000;

  function generate({ chat: { id, summary }, chatMessages }) {
    const chat = chats[id];
    const memory = chat.ignoresCopy ? chat.summary : summary;
    const texts = chatMessages.map(({ message }) => message);
    chat.prompt = [memory, ...newestWithin(texts, 3000 - memory.length / 4)].join('\n');
    return chat.proxy ? { messages: [{ role: 'system', content: chat.prompt }] } : 'data: [DONE]\n\n';
  }

  function answer({ url, method, headers, body }) {
    if (url.pathname.startsWith('/chats/')) return html;
    if (!headers.authorization) return { status: 401 };
    if (url.pathname.startsWith('/generate')) return generate(body);
    const [id, , messageId] = url.pathname.split('/').slice(3).map(Number);
    const chat = chats[id];
    if (method === 'GET') {
      const messages = { [chat.redesigned ? 'turns' : 'chatMessages']: chat.messages.toReversed() };
      return { chat: { id, summary: chat.summary }, character: { name: 'Odo' }, ...messages };
    }
    if (method === 'POST') return [chat.messages[chat.messages.push({ id: ++ids, is_main: true, ...body }) - 1]];
    if (method === 'DELETE') chat.messages = chat.messages.filter(({ id }) => !body.message_ids.includes(id));
    else
      Object.assign(
        chat.messages.find(({ id }) => id === messageId),
        body,
      );
    return {};
  }

  function driver(page, { host = 'janitorai.com', ...traits } = {}) {
    const main = () => site.chat.messages.filter(({ is_main }) => is_main);
    const site = {
      /** The server's record of the open chat. */
      chat: undefined,
      url: () => page.url(),
      async open({ name, passages }) {
        if (!chats.some((chat) => chat.name === name)) {
          const messages = passages.map((message, at) => ({ id: ++ids, message, is_bot: at % 2 > 0, is_main: true }));
          chats.push({ name, messages, summary: '', ...traits });
        }
        const id = chats.findIndex((chat) => chat.name === name);
        site.chat = chats[id];
        if (page.url().includes(host)) await call(page, 'open', id);
        else await page.goto(`https://${host}/chats/${id}`);
        await call(page, 'ready');
      },
      async send(message, reply = REPLY) {
        await call(page, 'add', { message, is_bot: false });
        await call(page, 'generate', 'NEW', site.chat.route);
        await call(page, 'add', { message: reply, is_bot: true });
        return site.chat.prompt;
      },
      edit: (index, message) => call(page, 'change', main()[index].id, { message }),
      undo: () => call(page, 'remove', main().at(-1).id),
      saved: async () => main().map(({ message }) => message),
      async redesign() {
        site.chat.redesigned = true;
        await call(page, 'reload');
      },
    };
    return site;
  }

  /** The server has made a change some time before the page hears that it has. */
  async function answerInTime(request) {
    const answered = answer(request);
    if (/PATCH|DELETE/.test(request.method)) await chats[request.url.pathname.split('/')[3]].confirming;
    return answered;
  }

  function connect(socket) {
    socket.on('message', (data) => {
      const { Authorization, requestId, ...body } = JSON.parse(data);
      if (Authorization !== 'Bearer the-writers-token') return socket.close();
      generate(body);
      for (const type of ['meta', 'chunk', 'done']) socket.send(JSON.stringify({ type, requestId }));
    });
  }

  return { hosts: /^jani(torai)?\.com$/, answer: answerInTime, connect, driver };
}
