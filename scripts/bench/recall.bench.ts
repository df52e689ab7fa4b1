import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DIMENSIONS, type Embed, toVector } from '../../lib/embeddings/vector';
import type { Engine } from '../../lib/engines/engine';
import { RecallIndex } from '../../lib/recall';
import { readStory } from '../../lib/story/files';
import { keyPassage } from '../../lib/story/passage';
import { launch } from '../../tests/support/chromium';
import { keepsFacts } from '../../tests/support/fact-model';
import { remember } from '../eval/erstwhile';
import type { Row } from './index';

const TIMED_WORDS = 10_000;
const PER_CALL = 6;
const FACTS_A_SPAN = 4;
const TURNS = 60;

const passagesOf = (data: string, novel: string) =>
  readStory('story.txt', readFileSync(join(data, 'novels/stories', `${novel}.txt`))).passages.map(keyPassage);

export default async function recall({ data }: { data: string }): Promise<Row[]> {
  return [...(await playing(data)), ...(await embedding(data))];
}

/** The packaged model in its worker, asked as the background asks it. */
async function embedding(data: string): Promise<Row[]> {
  const index = new RecallIndex();
  const passages = passagesOf(data, 'dracula');
  index.update(passages);
  let words = 0;
  const texts = index.texts(100, passages.length).filter((text) => {
    if (words >= TIMED_WORDS) return false;
    words += text.split(' ').length;
    return true;
  });
  const browser = await launch();
  try {
    const page = await browser.open('manifest.json');
    const worker = await page.evaluateHandle(() => new Worker('/embedding-worker.js'));
    const timed = (some: string[]) =>
      worker.evaluate(
        async (running, args) => {
          const started = performance.now();
          const { port1, port2 } = new MessageChannel();
          running.postMessage({ method: 'embed', args }, [port2]);
          const { data: answer } = await new Promise<MessageEvent>((resolve) =>
            Object.assign(port1, { onmessage: resolve }),
          );
          if (answer.error) throw new Error(answer.error.message);
          return performance.now() - started;
        },
        [some],
      );
    const loading = await timed(['Who has the compass?']);
    let ms = 0;
    for (let at = 0; at < texts.length; at += PER_CALL) ms += await timed(texts.slice(at, at + PER_CALL));
    return [
      { what: 'Loading the embedding model, in Chromium', figure: `${loading.toFixed()} ms` },
      { what: 'Embedding a turn', figure: `${(await timed(['And who had it before that?'])).toFixed()} ms` },
      {
        what: `Embedding 100,000 words on one core, from ${TIMED_WORDS} of Dracula`,
        figure: `${((ms / words) * 100).toFixed()} s`,
        target: '60 s',
      },
    ];
  } finally {
    await browser.close();
  }
}

/** Vectors are random here: they cost what real ones do to hold and to compare, and take no minutes to make. */
const anyVectors: Embed = async (texts) =>
  texts.map(() => toVector(Float32Array.from({ length: DIMENSIONS }, () => Math.random() - 0.35)));

/** War and Peace, with the facts of a mock model, played on turn by turn. */
async function playing(data: string): Promise<Row[]> {
  setFlagsFromString('--expose-gc');
  const held = () => {
    runInNewContext('gc()');
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed + arrayBuffers) / 2 ** 20;
  };
  const before = held();
  const passages = passagesOf(data, 'war-and-peace');
  const turns = passages.filter((_, at) => at % 150 === 75).slice(0, TURNS);
  const reply = keepsFacts(FACTS_A_SPAN);
  const engine: Engine = {
    address: 'mock',
    model: 'mock',
    contextTokens: 8192,
    parallel: 1,
    metered: false,
    complete: async ({ messages }) => ({ text: reply(messages.at(-1)?.content ?? ''), cutOff: false }),
  };
  const { story } = await remember(passages, { budget: 4000 }, engine, anyVectors);
  await story.recaller.ready([]);
  const megabytes = held() - before;
  const facts = story.plan.ledger.lines.length;

  const times: number[] = [];
  for (const turn of turns) {
    const text = `${turn.text} So it was again.`;
    await story.recaller.typed(text);
    const shown = [...story.state.passages, keyPassage({ text })];
    const started = performance.now();
    story.dispatch({ type: 'shown', title: '', passages: shown });
    story.compose();
    times.push(performance.now() - started);
  }
  story.close();
  const percentile = (share: number) => times.sort((a, b) => a - b)[Math.floor(share * TURNS)]?.toFixed();
  return [
    {
      what: `War and Peace with ${facts} facts: from a new turn to its memory, median and 95th percentile, in Node`,
      figure: `${percentile(0.5)} and ${percentile(0.95)} ms`,
      target: '30 ms',
    },
    {
      what: 'Its text, summaries, index and vectors, with the database in memory too',
      figure: `${megabytes.toFixed()} MB`,
      target: '200 MB',
    },
  ];
}
