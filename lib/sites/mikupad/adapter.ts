import type { Capacity } from '../../memory/capacity';
import { textToPassages } from '../../story/files/prose';
import type { Adapter, Reading } from '../adapter';
import { watchEditor } from '../request/editor';
import { promptTokensOf, watchGenerations } from '../request/generation';
import { capacityFor, rewriteProse } from '../request/prose-request';
import { Rereader } from '../request/rereader';
import { SeenModel } from '../request/seen-model';
import { type Session, selectedSession } from './session';

const DEFAULT_CONTEXT = 8192;
/** How long the page may take to show its editor, and the database to catch up with a change of session. */
const START_MS = 10_000;
const SWITCH_MS = 700;
/** With one of these in the text, mikupad writes in the middle of the story, whose later part is not yet its past. */
const MIDDLE = /\{(predict|fill)\}/;

const editor = () => document.querySelector<HTMLTextAreaElement>('textarea#prompt-area');
const shownName = () => document.title.replace(/^mikupad( - )?/, '');

const mikupad: Adapter = (host) => {
  const reader = new Rereader((text) => textToPassages(text.replace(/\{\/?(inst|sys)\}/g, '\n')));
  let session: Session | undefined;
  let capacity: Capacity | undefined;
  let seenEditor = false;

  /** Sessions kept on a server are not in the database, which the name shows. They are matched by their text. */
  async function identify(patient: boolean): Promise<void> {
    const stored = await selectedSession().catch(() => undefined);
    session = stored?.name.trim().replace(/\s+/g, ' ') === shownName() ? stored : undefined;
    if (session || !patient) return;
    await new Promise((resolve) => setTimeout(resolve, SWITCH_MS));
    await identify(false);
  }

  function read(): Omit<Reading, 'capacity'> | undefined {
    const text = editor()?.value;
    if (text === undefined) {
      if (seenEditor || performance.now() > START_MS) host.trouble('cannot-read', 'no-editor');
      return undefined;
    }
    seenEditor = true;
    return { id: session?.id, title: shownName(), passages: reader.read(text), delivery: 'ask' };
  }

  const context = () => Number(session?.contextLength) || DEFAULT_CONTEXT;
  const promptTokens = () => promptTokensOf(context());

  const direct = watchGenerations(host, async (body, request) => {
    if (!session || session.name !== shownName()) await identify(false);
    void model.saw(request, body, context());
    const story = read();
    if (!story?.passages.length || MIDDLE.test(editor()?.value ?? '')) return undefined;
    const done = await rewriteProse(host, body, story, promptTokens());
    capacity = done?.capacity;
    return done?.rewritten;
  });
  const model = new SeenModel(host, direct);

  watchEditor(host, async () => {
    if (editor()?.readOnly) return;
    await reader.readAhead(() => editor()?.value ?? '');
    await identify(true);
    const story = read();
    if (story) host.show({ ...story, capacity: capacityFor(promptTokens(), capacity) });
    model.tell();
  });
  setTimeout(read, START_MS);
  return { complete: model.complete };
};

export default mikupad;
