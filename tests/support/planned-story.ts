import { applyAction } from '../../lib/memory/actions';
import { compose } from '../../lib/memory/compose';
import { follow } from '../../lib/memory/follow';
import { NO_MARKS } from '../../lib/memory/marks';
import { Memo, plan } from '../../lib/memory/plan';
import { itemise } from '../../lib/memory/receipt';
import { resolveSettings } from '../../lib/memory/settings';
import { latestTurn } from '../../lib/memory/turns';
import { RecallIndex } from '../../lib/recall';
import { keyPassage } from '../../lib/story/passage';
import { pickAgain } from '../../lib/summarize/draft';
import { withTexts } from './memories';

const NAMES = ['Mara', 'Odo', 'Ilse', 'Tobin', 'Wren'];
const DEEDS = ['carried', 'mended', 'buried', 'sold', 'found', 'painted', 'stole'];
const THINGS = ['lantern', 'ledger', 'rope', 'compass', 'kettle', 'banner', 'saddle', 'flute', 'anchor'];

/** Every sentence of passage `id` bears its tag, so a test can tell which passage any text came from. */
export function tagged(id, sentences = 4, rest = {}) {
  const text = Array.from({ length: sentences }, (_, n) => {
    const at = id * 7 + n;
    return `${NAMES[at % 5]} ${DEEDS[(at + n) % 7]} the ${THINGS[at % 9]} at dock p${id}x before bell ${n + 1}.`;
  }).join(' ');
  return keyPassage({ text, ...rest });
}

export const tagsIn = (text) => [...new Set(text.match(/\bp\d+x\b/g) ?? [])];

export const message = (id, sentences, index = id) =>
  tagged(id, sentences, index % 2 ? { by: 'model', speaker: 'Odo' } : { by: 'writer', speaker: 'Mara' });

export const chat = (messages, sentences = 4) => Array.from({ length: messages }, (_, id) => message(id, sentences));

export const BREAK = keyPassage({ text: '***' });

/** Finished chapters of three paragraphs, each followed by a break. */
export const book = (chapters, first = 0) =>
  Array.from({ length: chapters }, (_, n) => [0, 1, 2].map((p) => tagged((first + n) * 3 + p, 8)).concat(BREAK)).flat();

/** The pure core with a store in a Map and a model that picks from what it is given. */
export class PlannedStory {
  summaries = new Map();
  marks = NO_MARKS;
  style = 'plain';
  span = undefined;
  calls = [];
  clock = { now: 1 };
  memo = new Memo();
  index = new RecallIndex();
  /** What the model says for a job, if not the usual. */
  answer = undefined;

  constructor(passages, overrides = {}, capacity = undefined) {
    this.followed = { passages, trimmed: 0 };
    this.settings = resolveSettings({ facts: false, ...overrides });
    this.capacity = capacity;
  }

  get input() {
    const { settings, marks, summaries, capacity, style, span } = this;
    return { ...this.followed, settings, marks, summaries, capacity, style, span };
  }

  get plan() {
    return plan(this.input, this.memo);
  }

  /** The timeline as `[first passage, last passage, layer]`, counted from 1. */
  get shape() {
    return this.plan.timeline.map(({ from, to, layer }) => [from + 1, to, layer]);
  }

  get kinds() {
    return this.plan.timeline.map(({ kind }) => kind);
  }

  get visible() {
    return this.followed.passages.slice(this.followed.trimmed);
  }

  compose(query?: string) {
    const turn = query === undefined ? latestTurn(this.followed.passages) : { query };
    this.index.update(this.followed.passages);
    const memory = compose(this.input, this.plan, { index: this.index, ...turn, aliases: [] });
    return { memory: withTexts(memory), receipt: itemise(memory).items };
  }

  get memory() {
    return this.compose().memory.text;
  }

  show(passages, options) {
    this.followed = follow(this.followed, passages, this.settings, options);
    return this;
  }

  set(overrides) {
    this.settings = { ...this.settings, ...overrides };
    return this;
  }

  act(action) {
    this.marks = applyAction(action, this.input, this.plan, this.clock.now++);
    return this;
  }

  fork(length) {
    const fork = new PlannedStory(this.followed.passages.slice(0, length), this.settings, this.capacity);
    return Object.assign(fork, { summaries: this.summaries, marks: this.marks, calls: this.calls, clock: this.clock });
  }

  /** Runs jobs until none is left, or `limit` have run, and returns how many did. */
  settle(limit = 5000) {
    let count = 0;
    for (let { jobs } = this.plan; jobs.length > 0 && count < limit; { jobs } = this.plan) {
      for (const job of jobs.slice(0, Math.min(4, limit - count))) {
        this.run(job);
        count++;
      }
    }
    return count;
  }

  run(job) {
    const { key, layer, rule, parts } = job;
    const outcome = this.answer?.(job) ?? { lines: pickAgain(sourceLines(job.task), job.task.tokens) };
    const versions = this.summaries.get(key)?.versions ?? [];
    const stamp = { at: this.clock.now++, style: this.style };
    const result = outcome.rejected
      ? { versions, failure: { ...stamp, reason: outcome.rejected } }
      : { versions: [...versions, { ...stamp, ...outcome, model: 'mock' }] };
    this.summaries.set(key, { key, layer, rule, parts, ...result });
    this.calls.push(job);
  }
}

function sourceLines(task) {
  if (task.kind === 'merge') return task.summaries.flat();
  const retold = task.passages.flatMap(({ text }, index) =>
    (text.match(/\w[^.]+\./g) ?? []).map((line) => ({
      text: `Reportedly ${line}`,
      passage: (task.offset ?? 0) + index,
    })),
  );
  return [...(task.previous ?? []), ...retold];
}
