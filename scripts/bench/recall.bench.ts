import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DIMENSIONS, toVector } from '../../lib/embeddings/vector';
import { RecallIndex } from '../../lib/recall';
import { readStory } from '../../lib/story/files';
import { keyPassage } from '../../lib/story/passage';
import { launch } from '../../tests/support/chromium';
import type { Row } from './index';

const TIMED_WORDS = 10_000;
const PER_CALL = 6;
const FACTS = 2000;
const TURNS = 60;

const passagesOf = (data: string, novel: string) =>
  readStory('story.txt', readFileSync(join(data, 'novels/stories', `${novel}.txt`))).passages.map(keyPassage);

export default async function recall({ data }: { data: string }): Promise<Row[]> {
  return [...searching(data), ...(await embedding(data))];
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
function searching(data: string): Row[] {
  setFlagsFromString('--expose-gc');
  const held = () => {
    runInNewContext('gc()');
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed + arrayBuffers) / 2 ** 20;
  };
  const before = held();
  const passages = passagesOf(data, 'war-and-peace');
  const index = new RecallIndex();
  index.update(passages);
  const texts = index.texts(0, passages.length);
  const lines = Array.from({ length: 1.5 * FACTS }, (_, at) => {
    const passage = Math.floor((at * passages.length) / (1.5 * FACTS));
    return { text: passages[passage]?.text.slice(0, 100) ?? '', passages: [passage] };
  });
  const [facts, replaced] = [lines.filter((_, at) => at % 3 > 0), lines.filter((_, at) => at % 3 === 0)];
  index.readLedger(facts, replaced);
  const anyVector = () => toVector(Float32Array.from({ length: DIMENSIONS }, () => Math.random() - 0.35));
  const vectors = new Map([...texts, ...facts.map(({ text }) => text)].map((text) => [text, anyVector()]));
  const megabytes = held() - before;

  const times = Array.from({ length: TURNS }, (_, turn) => {
    const [leadUp, query = ''] = passages.slice(150 * turn, 150 * turn + 2).map(({ text }) => text);
    const meaning = { query: anyVector(), weight: 1, of: (text: string) => vectors.get(text) };
    const { length } = passages;
    const started = performance.now();
    index.search({
      query,
      leadUp,
      aliases: [],
      meaning,
      before: length,
      length,
      tokens: 1500,
      known: '',
      facts,
      replaced,
    });
    return performance.now() - started;
  }).sort((a, b) => a - b);
  const percentile = (share: number) => times[Math.floor(share * TURNS)]?.toFixed();
  return [
    {
      what: `War and Peace with ${FACTS} facts: recall for a turn, median and 95th percentile, in Node`,
      figure: `${percentile(0.5)} and ${percentile(0.95)} ms`,
      target: '30 ms',
    },
    { what: 'Its text, index and vectors', figure: `${megabytes.toFixed()} MB`, target: '200 MB' },
  ];
}
