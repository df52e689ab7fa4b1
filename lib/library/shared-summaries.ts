import { isOfLedger } from '../memory/ledger/sharing';
import type { Summary } from '../memory/summary';
import type { SummaryRecord } from '../store/records';
import { findByContent, summariesOf } from '../store/summaries';
import { tidy } from '../store/tidy';
import { hash } from '../story/hash';
import { keyOf } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import type { Library } from './library';

/** A rolling summary is filed under its newest span too, but tells of all that came before. */
const isSpan = ({ key, parts }: Summary) => key === hash(parts.join(''));

/** Takes in what other stories have had written of this one's text. That is what makes forks and renames free. */
export async function adoptSharedSummaries(story: OpenStory): Promise<void> {
  // A forgotten story lives on, switched off, while its page is open. Whatever it took in could never be forgotten.
  if (!story.settings.enabled) return;
  await story.holdingJobs(async () => {
    const found = await findByContent(story.store, story.origin, story.input.passages, story.state.summaries.keys());
    if (found.length === 0) return;
    const added = [...found, ...(await ledgersOf(story, found))];
    // A merge may tell of text that only the other story has, which must go when that one is forgotten.
    const plan = await story.planAfter({ type: 'summaries-stored', added });
    if (!plan) return;
    const used = plan.keys();
    const fitting = added.filter((summary) => used.has(summary.key) || isSpan(summary)).map(plan.ownPartOf);
    if (fitting.length > 0) await story.addSummaries(fitting);
  });
}

/** The folds and digests of the stories that these summaries came from. */
async function ledgersOf(story: OpenStory, found: readonly SummaryRecord[]): Promise<Summary[]> {
  const byKey = new Map<string, Summary>();
  for (const owner of new Set(found.flatMap(({ stories }) => stories))) {
    for (const summary of await summariesOf(story.store, owner)) {
      if (isOfLedger(summary) && !story.state.summaries.has(summary.key)) byKey.set(summary.key, summary);
    }
  }
  return [...byKey.values()];
}

/** Clears what the story has long had no use for. Summaries of its present text stay, whichever method wrote them. */
export async function tidyUp(library: Library, story: OpenStory, now = Date.now()): Promise<void> {
  const { passages, settings } = story.input;
  const { summaries } = story.state;
  if (!settings.enabled || summaries.size === 0) return;
  const inUse = story.plan.keys();
  const rules = new Set([...inUse].map((key) => summaries.get(key)?.rule));
  const present = new Set(passages.map(keyOf));
  for (const summary of [...summaries.values()].sort((a, b) => a.layer - b.layer)) {
    const isWhole = summary.parts.every((part) => present.has(part) || inUse.has(part));
    if (isWhole && (!rules.has(summary.rule) || isSpan(summary))) inUse.add(summary.key);
  }
  await story.flush();
  if (story.diskFull) return;
  await library.lock(async () => {
    const { thinned, cleared } = await tidy(story.store, story.id, inUse, now);
    if (thinned.length + cleared.length > 0)
      story.dispatch({ type: 'summaries-stored', added: thinned, removed: cleared });
  });
}
