import type { Adapter } from '../adapter';
import { identify, passagesOf, readAhead, summarizeInfo } from './chat';
import { appReady, context, on } from './context';
import { Gauge } from './gauge';
import { countSummarised, summarisedMessages } from './message-summaries';
import { lendModel, modelInfo } from './own-model';
import { addRememberControls } from './remember';
import { followRenames } from './renames';
import { type Reader, serveSends } from './sends';

/** Only hints to look again: the chat is read afresh for each send, whatever was or was not announced. */
const HINTS = [
  'message_received',
  'message_sent',
  'message_updated',
  'message_swiped',
  'message_swipe_deleted',
  'settings_updated',
  'online_status_changed',
  'connection_profile_created',
  'connection_profile_deleted',
  'connection_profile_updated',
];
const SETTLE_MS = 50;
/** A rename is announced only after the chat has been opened under its new name. */
const RENAME_MS = 1500;
const GUESS_MS = 1000;

const sillyTavern: Adapter = async (host) => {
  const { signal } = host;
  await appReady(signal);
  const gauge = new Gauge();
  let quietUntil = 0;
  const formerId = followRenames(host, () => {
    quietUntil = 0;
    soon();
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  let opened = { id: identify(context())?.id, integrity: context().chatMetadata.integrity, empty: true };

  const read: Reader = (send) => {
    const site = context();
    const identity = identify(site);
    return (
      identity && {
        ...identity,
        renamedFrom: formerId(identity.id),
        passages: passagesOf(site, send?.swiping),
        capacity: gauge.capacity(site, send?.size, send?.added),
        delivery: 'ask',
      }
    );
  };

  async function refresh(): Promise<void> {
    await readAhead(context());
    const site = context();
    if (document.body.dataset.generating) return;
    const reading = read();
    // While a chat loads, its name and its messages do not belong together.
    if (reading && (reading.id !== opened.id || (site.chat.length === 0 && !opened.empty))) return;
    if (performance.now() < quietUntil) return soon();
    opened.empty = site.chat.length === 0;
    host.show(reading);
    if (!reading) return;
    host.tell({ ...summarizeInfo(site), ...modelInfo(site), messageSummaries: countSummarised(site) });
    if (await gauge.measure(site, reading.passages).catch(() => false)) soon();
  }

  function soon(): void {
    clearTimeout(timer);
    if (signal.aborted) return;
    timer = setTimeout(() => refresh().catch(() => host.trouble('cannot-read', 'context-changed')), SETTLE_MS);
  }

  for (const event of HINTS) on(event, signal, soon);
  on('message_deleted', signal, () => {
    opened.empty = context().chat.length === 0;
    soon();
  });
  on('chat_id_changed', signal, () => {
    const site = context();
    const next = { id: identify(site)?.id, integrity: site.chatMetadata.integrity, empty: site.chat.length === 0 };
    quietUntil = next.id !== opened.id && next.integrity === opened.integrity ? performance.now() + RENAME_MS : 0;
    opened = next;
    soon();
  });

  // Hiding and moving messages raise no event.
  const observer = new MutationObserver(() => {
    if (document.body.dataset.generating) quietUntil = 0;
    host.generating(Boolean(document.body.dataset.generating));
    soon();
  });
  observer.observe(document.body, { attributeFilter: ['data-generating'] });
  const list = document.querySelector('#chat');
  if (list) observer.observe(list, { subtree: true, attributeFilter: ['is_system', 'mesid'] });
  signal.addEventListener('abort', () => observer.disconnect());

  serveSends(host, read, gauge, () => {
    // The send may yet be called off, and the chat is then shown as it really is.
    quietUntil = performance.now() + GUESS_MS;
    soon();
  });
  addRememberControls(signal);
  soon();
  return { ...lendModel(soon), summarisedMessages: () => summarisedMessages(context()) };
};

export default sillyTavern;
