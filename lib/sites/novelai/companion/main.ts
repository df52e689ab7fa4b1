/** The companion: a script that the writer imports into NovelAI. It runs in the site's sandbox, not in the extension. */
import { Delivery } from './delivery';
import { INPUT_NAME, LENT_MODEL, type Request, ring, wrap } from './exchange';
import { Lender } from './lender';
import type { ScriptApi } from './script-api';
import { Told } from './story';

declare const api: { v1: ScriptApi };

const OLDER_MODELS = /erato|kayra|clio|krake|euterpe|sigurd/i;

const site = api.v1;
const told = new Told(site);
const delivery = new Delivery(site);
const lender = new Lender(site, news);
let rings = 0;
let generating = false;
/** Undo and generation can change paragraphs that the editor has unloaded, which the extension would not notice. */
let moved = false;
let answering = Promise.resolve();
let lastRequest = '';

function news(): void {
  site.ui.updateParts([{ id: 'bell', text: ring(++rings) }]).catch(() => undefined);
}

/** The site's types name only the models that run hooks, so it may well have no answer for an older one. */
async function storyModel(): Promise<{ delivers: boolean; promptTokens: number }> {
  try {
    const { model } = await site.generationParameters.get();
    return { delivers: !OLDER_MODELS.test(model), promptTokens: await site.maxTokens(model) };
  } catch {
    return { delivers: false, promptTokens: 0 };
  }
}

async function answer({ id, version, scan, memory, call }: Request): Promise<void> {
  if (memory === null || (memory && told.holds(version))) await delivery.hold(memory, told.paragraphs);
  if (call === null) lender.stop();
  else if (call && generating) lender.result = { id: call.id, fault: 'gave-way' };
  else if (call) void lender.run(call);

  const rescan = scan || moved;
  moved = false;
  const change = await told.change(version, rescan);
  moved ||= rescan && Boolean(change?.more);
  const [story, lentTokens, own] = await Promise.all([site.story.id(), site.maxTokens(LENT_MODEL), storyModel()]);
  const { turn, otherTokens } = delivery;
  const { result } = lender;
  delivery.turn = undefined;
  lender.result = undefined;
  const reply = { id, story, ...own, otherTokens, lentTokens, generating, turn, change, result };
  await site.ui.updateParts([{ id: 'reply', text: wrap(reply) }]);
}

function hear(value: string): void {
  if (value === lastRequest) return;
  lastRequest = value;
  answering = answering.then(() => answer(JSON.parse(value))).catch(() => undefined);
}

site.hooks.register('onGenerationRequested', ({ scriptInitiated }) => {
  if (scriptInitiated) return;
  generating = true;
  lender.giveWay();
  lender.writerIsHere();
  news();
});

// Whatever goes wrong here, the turn goes out as it is.
site.hooks.register('onBeforeContextBuild', (parts) => delivery.add(parts).catch(() => undefined));

site.hooks.register('onContextBuilt', ({ dryRun, messages }) => {
  if (dryRun) return;
  delivery.check(messages.map(({ content }) => content ?? '').join('\n'));
  news();
});

for (const hook of ['onGenerationEnd', 'onHistoryNavigated'] as const) {
  site.hooks.register(hook, () => {
    if (hook === 'onGenerationEnd') generating = false;
    moved = true;
    news();
  });
}

const hidden = { display: 'none' };

void site.ui.register([
  {
    // Below the editor. In the sidebar it would take the place of Memory, which the older models still need.
    type: 'scriptPanel',
    id: 'erstwhile',
    name: 'Erstwhile',
    content: [
      { type: 'text', text: 'Keep this panel open while you write, so that Erstwhile can follow the story.' },
      { type: 'button', text: 'Let It Summarise More', callback: () => lender.writerIsHere() },
      { type: 'textInput', id: 'request', placeholder: INPUT_NAME, onChange: hear, style: hidden },
      { type: 'text', id: 'reply', text: '', noTemplate: true, style: hidden },
      { type: 'text', id: 'bell', text: ring(0), noTemplate: true, style: hidden },
    ],
  },
]);
