import type { Passage } from '../../story/passage';
import type { Adapter } from '../adapter';
import { withoutAlreadySent } from '../already-sent';
import { localServer } from '../local-server';
import { ChatMessages, passageOf, textOf } from '../request/chat-messages';
import { openingWords } from '../request/editor';
import { contextOf, promptTokensOf, replyOf, watchGenerations } from '../request/generation';
import { rewriteProse } from '../request/prose-request';
import { SeenModel } from '../request/seen-model';
import { servedContext } from '../request/served-context';
import { PageText } from './page-text';

/** Guesses that err low: too low a guess only makes the memory overlap what the page sends. */
const LOCAL_CONTEXT = 4096;
const HOSTED_CONTEXT = 16_384;

/** Knows nothing of the page but its requests, so it learns of each change to the story with the next send. */
const chatPage: Adapter = (host) => {
  let known: Passage[] = [];
  let typed = '';

  const direct = watchGenerations(host, async (body, request) => {
    const { url } = request;
    const page = new PageText(typed);
    const sent = body.messages?.flatMap((message) => passageOf(message) ?? []) ?? page.storyIn(body.prompt ?? '');
    // A lone message that the writer did not type is the page's own errand, such as naming the chat.
    if (sent.length < 2 && !sent.some((passage) => page.isTyped(passage))) return undefined;
    const { passages: earlier, resume } = page.leftOut(known, sent);
    known = [...earlier, ...sent.slice(resume)];

    const stated = contextOf(body) ?? served(url);
    const context = stated ?? (localServer(url) ? LOCAL_CONTEXT : HOSTED_CONTEXT);
    void model.saw(request, body, context);
    const promptTokens = promptTokensOf(context, replyOf(body));
    const story = { title: openingWords(known), passages: known, delivery: 'ask' as const };
    if (!body.messages) return (await rewriteProse(host, body, story, promptTokens))?.rewritten;

    const limits = { promptTokens, known: stated !== undefined, unsent: known.length - sent.length };
    const messages = new ChatMessages(body.messages, limits);
    const asked = await host.ask({ ...story, capacity: messages.capacity() });
    const prepared = asked && withoutAlreadySent(asked, () => body.messages?.map(textOf) ?? []);
    return prepared && { body: { ...body, messages: messages.withMemory(prepared) }, prepared };
  });

  const served = servedContext(direct, host.signal);
  const model = new SeenModel(host, direct);

  function noteTyping(event: Event): void {
    const [box] = event.composedPath() as (HTMLElement & { value?: string; type?: string })[];
    if (box?.type !== 'password') typed = (box?.value ?? box?.textContent) || typed;
  }

  window.addEventListener('input', noteTyping, { capture: true, signal: host.signal });
  host.show(undefined);
  return { complete: model.complete };
};

export default chatPage;
