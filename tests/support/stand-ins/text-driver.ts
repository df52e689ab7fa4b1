import { call, callAtOnce } from './hosted';

/** For a site with one text and no ids: the writer pastes another story in to switch. */
export function textDriver(page, frame: () => object, visit: () => Promise<unknown>) {
  const stories = new Map();
  let open: string | undefined;
  const saved = () => call(frame(), 'paragraphs');
  const write = (paragraphs) => call(frame(), 'write', paragraphs);
  return {
    url: () => page.url(),
    async open({ name, passages }) {
      if (open) stories.set(open, await saved());
      else await visit();
      open = name;
      await write(stories.get(name) ?? passages);
    },
    send: (text) => call(frame(), 'send', text),
    edit: (index, text) => call(frame(), 'rewrite', index, text),
    editAndSend: (index, text, turn) => callAtOnce(frame(), ['rewrite', index, text], ['send', turn]),
    frame,
    undo: async () => write((await saved()).slice(0, -1)),
    saved,
    redesign: () => call(frame(), 'redesign'),
    held: () => call(frame(), 'overview'),
  };
}
