/** A story played turn by turn: under Auto, and under our own plain versions of two rivals. */

import { findCast } from '../../lib/cast';
import type { Engine } from '../../lib/engines/engine';
import { compose } from '../../lib/memory/compose';
import { NO_MARKS } from '../../lib/memory/marks';
import { Memo, plan } from '../../lib/memory/plan';
import { render } from '../../lib/memory/render';
import { DEFAULT_SETTINGS as settings } from '../../lib/memory/settings';
import type { Summary } from '../../lib/memory/summary';
import { descendants } from '../../lib/memory/tree';
import { RecallIndex } from '../../lib/recall';
import { readStory } from '../../lib/story/files';
import { type KeyedPassage, keyPassage } from '../../lib/story/passage';
import { countTokens } from '../../lib/story/tokens';
import { portionFor } from '../../lib/summarize/portion';
import { quote } from '../../lib/summarize/quote';
import { summarize } from '../../lib/summarize/summarize';
import { readSet, type Sample } from '../eval/data';

type Turns = readonly (readonly KeyedPassage[])[];

const CAPACITY = { promptTokens: 8000, storyTokens: 7000 };

const TURNS = 200;

export function passagesOf({ name, text }: Sample): KeyedPassage[] {
  return readStory(`${name}.txt`, Buffer.from(text)).passages.map(keyPassage);
}

/** The story that is played, with questions about it. */
export function readPlay(data: string) {
  const samples = readSet(data, 'fairytale-chains').slice(0, 2);
  return { turns: intoTurns(samples.flatMap(passagesOf)), questions: samples.flatMap(({ questions }) => questions) };
}

/** Prose as a chat: each turn is an equal number of paragraphs, the first by the writer, and there are no chapters. */
function intoTurns(passages: readonly KeyedPassage[]): KeyedPassage[][] {
  const told = passages.filter(({ text }) => /\p{L}/u.test(text));
  const startOf = (turn: number) => Math.round((turn * told.length) / TURNS);
  return Array.from({ length: TURNS }, (_, turn) => {
    const [input = '', ...reply] = told.slice(startOf(turn), startOf(turn + 1)).map(({ text }) => text);
    return [keyPassage({ text: input, by: 'writer' }), keyPassage({ text: reply.join('\n'), by: 'model' })];
  });
}

/** The model catches up after each reply, and the timeline is taken as each of the writer's inputs is sent. */
export async function playAuto(turns: Turns, engine: Engine) {
  const summaries = new Map<string, Summary>();
  const memo = new Memo();
  let input = {
    passages: [] as KeyedPassage[],
    trimmed: 0,
    settings,
    marks: NO_MARKS,
    summaries,
    capacity: CAPACITY,
    style: 'bench',
    span: portionFor(engine).span,
  };
  let [timeline, changes] = ['', 0];

  for (const turn of turns) {
    const sent = plan({ ...input, passages: [...input.passages, ...turn.slice(0, 1)] }, memo);
    const text = sent.timeline.map((entry) => entry.text).join('\n');
    if (text !== timeline) changes++;
    timeline = text;

    input = { ...input, passages: [...input.passages, ...turn] };
    for (let [job] = plan(input, memo).jobs; job; [job] = plan(input, memo).jobs) {
      const outcome = await summarize(job.task, { engine, settings, cast: findCast(input.passages, []) });
      const stamp = { at: summaries.size, style: input.style };
      const written =
        'rejected' in outcome
          ? { versions: [], failure: { ...stamp, reason: outcome.rejected } }
          : { versions: [{ ...stamp, ...outcome, model: engine.model }] };
      summaries.set(job.key, { ...job, ...written });
    }
  }

  const last = plan(input, memo);
  const index = new RecallIndex();
  index.update(input.passages);
  return {
    changes,
    spans: descendants(last.timeline).filter(({ children }) => children.length === 0).length,
    memoryFor: (query: string) => render(compose(input, last, { index, query, aliases: [] })).text,
  };
}

/** After every reply, 1,024 tokens of the last summary and the newest text become 150. */
export async function playRolling(turns: Turns, engine: Engine): Promise<string> {
  let [summary, story] = ['', ''];
  for (const turn of turns) {
    story = [story, ...textsOf([turn])].join('\n').slice(-4 * (1024 - countTokens(summary)));
    summary = await plainly(engine, [summary], story.split('\n'), 150);
  }
  return summary;
}

/** Past the last ten turns, every three become a snippet, written with all earlier ones in view. A layer holds 30. */
export async function playLayers(turns: Turns, engine: Engine, snippetTokens: number): Promise<string> {
  const layers: string[][] = [[], [], [], [], []];
  const snippets = () => layers.toReversed().flat();
  for (let at = 0; at + 3 <= turns.length - 10; at += 3) {
    layers[0]?.push(await plainly(engine, [], textsOf(turns.slice(at, at + 3)), snippetTokens, snippets()));
    for (const [depth, layer] of layers.entries()) {
      if (layer.length > 30) layers[depth + 1]?.push(await plainly(engine, layer.splice(0, 3), [], snippetTokens));
    }
  }
  return snippets()
    .join('\n')
    .slice(-4 * settings.budget);
}

function textsOf(turns: Turns): string[] {
  return turns.flat().map(({ text }) => text);
}

async function plainly(
  engine: Engine,
  summaries: string[],
  story: string[],
  maxTokens: number,
  context: string[] = [],
) {
  const blocks = [summaries.some(Boolean) && quote('summary', summaries), story.length > 0 && quote('story', story)];
  const content = [...context, ...blocks, 'Summarise the text above.'].filter(Boolean).join('\n');
  return (await engine.complete({ messages: [{ role: 'user', content }], maxTokens, temperature: 0 })).text;
}
