import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { READING_QUESTIONS } from '../../lib/summarize/reading-questions';

interface Call {
  prompt: string;
  body: unknown;
  headers: IncomingHttpHeaders;
  /** It is part of the reading test. */
  test: boolean;
  /** The caller hung up before the answer. */
  dropped: boolean;
}

const QUESTIONS = READING_QUESTIONS.map(({ passage, question }) => {
  const opening = passage
    .replace(/[.*+?^$()|[\]\\]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace('{A}', '(?<right>\\w+)')
    .replace('{B}', '(?<wrong>\\w+)');
  return { question, pattern: new RegExp(opening.replace(/\{[AB]\}/g, '\\w+')) };
});

/** The names that answer the reading test's questions in this prompt, in order. None if it is no such prompt. */
function answersTo(prompt: string, reads: boolean) {
  return QUESTIONS.filter(({ question }) => prompt.includes(question))
    .map(({ pattern }) => pattern.exec(prompt))
    .filter((match) => match !== null)
    .sort((a, b) => a.index - b.index)
    .map(({ groups }) => groups?.[reads ? 'right' : 'wrong'] ?? 'Nobody');
}

/** Sentences spread evenly over the quoted text, about as many words as the prompt asks for. */
export function sentencesFrom(prompt: string): string {
  const quoted = [...prompt.matchAll(/<(story|summary)>\n([\s\S]*?)\n<\/\1>/g)].map((match) => match[2]).join('\n');
  const all = [...new Set(quoted.replace(/^[^:\n.]{1,30}: /gm, '').match(/[^.!?。\n]+[.!?。]/g) ?? [])];
  const told = all.filter((sentence) => !/["“”]/.test(sentence));
  const sentences = (told.length > 0 ? told : all).map((sentence) => sentence.trim());
  const wanted = Number(/about (\d+) (?:words|characters)/.exec(prompt)?.[1] ?? 60);
  const average = sentences.join(' ').split(' ').length / sentences.length;
  const count = Math.min(sentences.length, Math.max(1, Math.floor(wanted / average)));
  return Array.from({ length: count }, (_, n) => sentences[Math.floor((n * sentences.length) / count)]).join(' ');
}

/**
 * A stand-in for a summarising model, behind the OpenAI API on loopback. Change its fields at any time:
 *
 *     reads      whether it passes the reading test
 *     mode       'answer', 'hang' (until `release()`), or an HTTP status such as 500 for every completion
 *     summarise  (prompt) => text; it may be async
 *     name       the model that it lists
 *     owner      the program that it passes for; with one that is not known to run models itself, it counts as paid
 *
 * `calls` holds every completion request, and `summaryCalls` those outside the reading test.
 * `id` is the value for the `model` setting.
 */
export async function mockModel(options = {}) {
  const held: ((value?: unknown) => void)[] = [];
  const mock = {
    reads: true,
    mode: 'answer' as 'answer' | 'hang' | number,
    summarise: sentencesFrom as (prompt: string) => string | Promise<string>,
    name: 'mock-model',
    owner: 'vllm',
    ...options,
    url: '',
    id: '',
    calls: [] as Call[],
    get summaryCalls(): Call[] {
      return mock.calls.filter((call) => !call.test);
    },
    release() {
      mock.mode = 'answer';
      for (const resume of held.splice(0)) resume();
    },
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };

  const server = createServer(async (request, response) => {
    const send = (status: number, body: object) => {
      const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };
      response.writeHead(status, { 'content-type': 'application/json', ...cors }).end(JSON.stringify(body));
    };
    if (request.method !== 'POST')
      return send(200, { data: [{ id: mock.name, owned_by: mock.owner, context_length: 8192 }] });
    const pieces = await request.toArray().catch(() => undefined);
    if (!pieces) return;
    const body = JSON.parse(Buffer.concat(pieces).toString());
    const prompt = body.messages.map(({ content }: { content: string }) => content).join('\n');
    const answers = answersTo(prompt, mock.reads);
    const call = { prompt, body, headers: request.headers, test: answers.length > 0, dropped: false };
    mock.calls.push(call);
    response.on('close', () => {
      call.dropped = !response.writableEnded;
    });

    if (mock.mode === 'hang') await new Promise((resume) => held.push(resume));
    if (typeof mock.mode === 'number') return send(mock.mode, { error: { message: 'The mock was told to fail' } });
    const numbered = answers.length > 1 ? answers.map((name, n) => `${n + 1}. ${name}`).join('\n') : answers[0];
    const content = numbered ?? (await mock.summarise(prompt));
    send(200, { model: mock.name, choices: [{ message: { role: 'assistant', content }, finish_reason: 'stop' }] });
  });

  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  mock.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  mock.id = `server:${mock.url}`;
  return mock;
}
