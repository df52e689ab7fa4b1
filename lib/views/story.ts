import { isSiteModel, type Library } from '../library/library';
import { budgetOf } from '../memory/budget';
import { methodRule } from '../memory/methods';
import { itemise } from '../memory/receipt';
import { descendants, type TreeNode, tokensOf } from '../memory/tree';
import { countUnsent } from '../memory/unsent';
import type { Notice, Status } from '../protocol/status';
import type { Coverage, Progress, ReadingView, StoryView } from '../protocol/views';
import { detailOf } from '../scheduler/faults';
import type { ModelSession } from '../scheduler/model-session';
import { nameOf } from '../store/story-name';
import { turnStarts } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';

/** What a page that shows the story has to add. */
export interface PageReport {
  /** Something that keeps memory from the site. */
  obstacle?: Status;
  isCopyOnly: boolean;
  /** It has a way to the story's model, if that is the site's own. */
  offersModel: boolean;
  notices: Notice[];
}

export function storyView(library: Library, story: OpenStory, page?: PageReport): StoryView {
  const { id, origin, state, settings } = story;
  const memory = story.compose();
  const { items, tokens: used } = itemise(memory);
  const sections = memory.sections.map(({ name }) => ({
    name,
    tokens: tokensOf(items.filter(({ section }) => section === name)),
  }));
  return {
    id,
    origin,
    title: nameOf(state),
    settings,
    status: statusOf(library, story, page),
    notices: [...noticesOf(library, story), ...(page?.notices ?? [])],
    coverage: coverageOf(story),
    progress: progressOf(library, story),
    tokens: { ...budgetOf(story.input), used, sections },
  };
}

export function statusOf(library: Library, story: OpenStory, page?: PageReport): Status {
  if (!story.settings.enabled) return { code: 'off' };
  if (page?.obstacle) return page.obstacle;
  if (story.diskFull) return { code: 'disk-full' };
  const { model } = story.settings;
  const session = library.session(model, story);
  if (!session && page && isSiteModel(model))
    return { code: page.offersModel ? 'needs-model-consent' : 'site-model-away' };

  const { jobs, progress, timeline } = story.plan;
  const hasWork = session !== undefined && jobs.length > 0;
  if (session?.testing) return { code: 'testing', ...session.testing };
  if (session?.barred && session.reading) {
    const { model, right, asked } = session.reading.result;
    return { code: 'failed-test', model, right, asked };
  }
  if (hasWork && library.scheduler.paused) return { code: 'paused' };
  if (session?.fault && (hasWork || session.requested)) {
    const { fault, retryAt, gaveUp } = session.fault;
    return { code: 'engine-fault', fault, detail: detailOf(session.fault), retryAt, gaveUp };
  }
  const hold = hasWork && library.scheduler.holdOn(story, session);
  if (hold) return hold;
  if (hasWork) return library.scheduler.resting ? { code: 'resting' } : { code: 'summarising', ...progress };
  if (page?.isCopyOnly) return { code: 'copy-only' };
  if (timeline.length === 0) return { code: 'all-in-window' };
  if (session && methodRule(story.settings).isPaused?.(story.settings)) return { code: 'paused' };
  return { code: session || timeline.every(({ kind }) => kind !== 'draft') ? 'up-to-date' : 'drafts' };
}

export function readingView({ testing, fault, reading }: ModelSession): ReadingView {
  if (testing) return { state: 'testing', ...testing };
  if (fault) return { state: 'fault', fault: fault.fault, detail: detailOf(fault), gaveUp: fault.gaveUp };
  if (!reading) return { state: 'untested' };
  return { state: 'tested', model: reading.result.model, result: reading.result, usedAnyway: reading.usedAnyway };
}

function noticesOf(library: Library, story: OpenStory): Notice[] {
  const { plan, state } = story;
  const nodes = descendants([...plan.timeline, ...plan.corrections], ({ kind }) => kind !== 'edited');
  const changed = nodes.filter((node) => node.changed).length;
  const outdated = nodes.filter((node) => node.outdated && !node.job).length;
  const unsent = story.settings.enabled ? countUnsent(story.input, plan, story.compose()) : 0;
  const rejected = nodes.filter((node) => node.failure).length;
  const kept = nodes.filter(({ key, version, job }) => version && !job && state.summaries.get(key)?.failure).length;
  const { cut, forked, continued = [] } = state;
  const notices: (Notice | false | undefined)[] = [
    cut && { code: 'cut', assumed: cut.assumed, passages: cut.assumed === 'trimmed' ? cut.count : cut.passages.length },
    forked &&
      (forked.off || forked.marks + forked.later + forked.settings + forked.past > 0) && { code: 'forked', ...forked },
    continued.length > 0 && { code: 'continued', from: continued.map(({ story, title }) => ({ story, title })) },
    plan.dropped > 0 && { code: 'dropped', passages: plan.dropped },
    changed > 0 && { code: 'changed', summaries: changed },
    unsent > 0 && { code: 'over-budget', marks: unsent },
    outdated > 0 && { code: 'outdated', summaries: outdated },
    rejected > 0 && { code: 'rejected', summaries: rejected },
    kept > 0 && { code: 'not-rewritten', summaries: kept },
    story.store === library.privateStore && { code: 'private' },
  ];
  return notices.filter((notice) => typeof notice === 'object');
}

/** Text that the site still sends counts as word for word, even where the newest summary overlaps it. */
function coverageOf({ plan, state }: OpenStory): Coverage {
  const { passages, trimmed } = state;
  const end = Math.max(plan.dropped, Math.min(plan.covered, plan.windowStart));
  const counts = { model: 0, edited: 0, draft: 0 };
  // A merge that is still a draft is picked from whatever has been written below it.
  const isOpen = ({ kind, children }: TreeNode) => kind === 'draft' && children.length > 0;
  for (const node of descendants(plan.timeline, isOpen)) {
    if (!isOpen(node)) counts[node.kind] += Math.max(0, Math.min(node.to, end) - node.from);
  }
  return {
    ...counts,
    passages: passages.length,
    verbatim: passages.length - end,
    dropped: plan.dropped,
    trimmed,
    turns: turnStarts(passages).length,
    storyTokens: tokensOf(passages),
  };
}

function progressOf({ scheduler }: Library, story: OpenStory): Progress {
  const { done, total } = story.plan.progress;
  const { running, pace } = scheduler.progressOf(story);
  const secondsLeft = pace?.secondsFor(total - done);
  return {
    done,
    total,
    paused: scheduler.paused,
    running,
    secondsLeft,
    since: pace?.since,
    tokensRead: pace?.tokensRead ?? 0,
  };
}
