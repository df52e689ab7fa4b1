import { findCast } from '../../lib/cast';
import { type Engine, EngineError } from '../../lib/engines/engine';
import { compose } from '../../lib/memory/compose';
import { NO_MARKS } from '../../lib/memory/marks';
import type { Memory } from '../../lib/memory/memory';
import { Memo, plan } from '../../lib/memory/plan';
import { resolveSettings, type Settings } from '../../lib/memory/settings';
import type { Summary } from '../../lib/memory/summary';
import { RecallIndex } from '../../lib/recall';
import type { KeyedPassage } from '../../lib/story/passage';
import { styleOf } from '../../lib/summarize/prompts';
import { summarize } from '../../lib/summarize/summarize';

/** Builds a story's memory as the product does, and returns what it would send for any next turn. */
export async function remember(
  passages: readonly KeyedPassage[],
  overrides: Partial<Settings>,
  engine?: Engine,
): Promise<(query: string) => Memory> {
  const settings = resolveSettings(overrides);
  const summaries = new Map<string, Summary>();
  const style = engine ? styleOf(engine.model, settings) : '';
  const input = { passages, trimmed: 0, settings, marks: NO_MARKS, summaries, style };
  const cast = findCast(passages, []);
  const memo = new Memo();
  let planned = plan(input, memo);

  const tried = new Set<string>();
  while (engine) {
    const job = planned.jobs.find(({ key }) => !tried.has(key));
    if (!job) break;
    const { key, layer, rule, parts, task } = job;
    tried.add(key);
    const outcome = await unlessUnrecorded(engine, summarize(task, { engine, settings, cast }));
    if (!outcome) continue;
    const stamp = { at: tried.size, style };
    const written =
      'rejected' in outcome
        ? { versions: [], failure: { ...stamp, reason: outcome.rejected } }
        : { versions: [{ ...stamp, ...outcome, model: engine.model }] };
    summaries.set(key, { key, layer, rule, parts, ...written });
    planned = plan(input, memo);
  }

  const index = new RecallIndex();
  index.update(passages);
  const aliases = cast.map(({ name, aliases }) => [name, ...aliases]);
  return (query) => compose(input, planned, { index, query, aliases });
}

/** A replay goes on past a prompt that it has no reply to, so that one run lists them all. */
export async function unlessUnrecorded<T>(engine: Engine, work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof EngineError && engine.address === 'recording') return undefined;
    throw error;
  }
}
