import { applyAction, type MarkAction } from '../memory/actions';
import { follow, reverseCut } from '../memory/follow';
import { descendants, type TreeNode, tokensOf } from '../memory/tree';
import { mergeMarks } from '../store/merge-marks';
import type { BackupRecord } from '../store/records';
import { InputError } from '../story/input-error';
import type { KeyedPassage } from '../story/passage';
import { tidyUp } from './gathering';
import { likeness } from './matching';
import type { OpenStory } from './open-story';
import type { BackupView, RebuildPreview } from './views';

const marksAfter = (story: OpenStory, action: MarkAction) => applyAction(action, story.input, story.plan, Date.now());

/** Does what the writer asked. Whatever undoes much at once is backed up first. */
export async function act(story: OpenStory, action: MarkAction): Promise<void> {
  if (action.type === 'rebuild') await backUp(story, 'rebuild').then(() => tidyUp(story));
  if (action.type !== 'reset-tracking') return story.change({ marks: marksAfter(story, action) });

  await backUp(story, 'reset', story.state.passages.slice(0, story.state.trimmed));
  const passages = story.state.passages.slice(story.state.trimmed);
  const { trimAnchor, ...settings } = story.state.settings;
  await story.change({ marks: marksAfter(story, action), settings, passages, trimmed: 0, cut: undefined });
}

export function reverseLastCut(story: OpenStory): Promise<void> {
  const { passages, trimmed, cut } = reverseCut(story.state);
  return story.change({ passages, trimmed, cut });
}

export function previewRebuild(story: OpenStory, all: boolean): RebuildPreview {
  const nodes = descendants([...story.plan.timeline, ...story.plan.corrections], ({ kind }) => kind !== 'edited');
  const written = nodes.filter((node) => node.kind !== 'edited' && (node.job || node.version || node.failure));
  const redone = new Set<TreeNode>();
  for (const node of written.toReversed()) {
    if (all || node.job || !node.version || node.outdated || node.children.some((child) => redone.has(child))) {
      redone.add(node);
    }
  }
  const tokensRead = (node: TreeNode): number =>
    node.children.length === 0
      ? tokensOf(story.state.passages.slice(node.from, node.to))
      : node.children.reduce((sum, child) => sum + (child.lines || child.job ? child.tokens : tokensRead(child)), 0);
  return {
    reuse: written.length - redone.size,
    redo: redone.size,
    edits: nodes.filter(({ kind }) => kind === 'edited').length,
    tokens: [...redone].reduce((sum, node) => sum + tokensRead(node), 0),
  };
}

/** What a backlog of `plan.jobs` and the merges above them will have a model read. */
export function backlogTokens(story: OpenStory): number {
  const spans = story.plan.jobs.filter(({ task }) => task.kind === 'span');
  const isRolling = story.settings.method === 'rolling';
  const { passages } = story.state;
  const stretches = isRolling ? story.plan.timeline.filter(({ kind }) => kind === 'draft') : spans;
  // Prompts, replies and merges add about a third.
  return Math.round(1.35 * stretches.reduce((sum, { from, to }) => sum + tokensOf(passages.slice(from, to)), 0));
}

async function backUp(story: OpenStory, reason: BackupRecord['reason'], past: readonly KeyedPassage[] = []) {
  const { store, id, state, plan, settings } = story;
  const versions = Object.fromEntries(
    descendants(plan.timeline).flatMap(({ key, version }) => (version ? [[key, version.at]] : [])),
  );
  const backup = { story: id, at: Date.now(), reason, marks: state.marks, versions, past: [...past] };
  await story.saver.save();
  await store.atomically(async () => {
    await store.backups.add(backup);
    const all = await store.backups.where({ story: id }).sortBy('at');
    await store.backups.bulkDelete(all.slice(0, -settings.backups).flatMap((old) => old.id ?? []));
  });
}

export async function listBackups({ store, id: story }: OpenStory): Promise<BackupView[]> {
  const backups = await store.backups.where({ story }).sortBy('at');
  return backups.reverse().map(({ id = 0, at, reason, versions, marks }) => ({
    id,
    at,
    reason,
    summaries: Object.keys(versions).length,
    edits: marks.edits.length,
  }));
}

/** Brings back the summaries of a backup, and whatever marks and past it had. Edits made since then stay. */
export async function restore(story: OpenStory, id: number): Promise<void> {
  const backup = await story.store.backups.get(id);
  if (backup?.story !== story.id) throw new InputError('That backup is no longer kept.');
  await backUp(story, 'restore');
  const marks = {
    ...mergeMarks(backup.marks, story.state.marks),
    redo: {},
    chosen: backup.versions,
    rebuild: undefined,
  };
  const present = new Set(story.state.passages.map(({ hash }) => hash));
  const { past } = backup;
  await story.change({ marks, ...(past.every(({ hash }) => present.has(hash)) ? {} : withPast(story, past)) });
}

function withPast({ state }: OpenStory, past: readonly KeyedPassage[]) {
  return { passages: [...past, ...state.passages], trimmed: state.trimmed + past.length };
}

/** Makes another story this one's past, with its summaries and all that the writer said of them. */
export async function continueFrom(story: OpenStory, old: OpenStory): Promise<void> {
  const { passages, marks } = old.state;
  if (passages.length === 0) throw new InputError('That story has no text to continue from.');
  if (old === story || likeness(passages, story.state.passages) > 0) {
    throw new InputError('This story already holds most of that one.');
  }
  const summaries = [...old.input.summaries.values()];
  // The summaries go first, or the scheduler would set about writing them again.
  await story.saver.keep(summaries);
  const settings = { ...old.state.settings, enabled: true, trimAnchor: 0, ...story.state.settings };
  await story.change({ ...withPast(story, passages), settings, marks: mergeMarks(marks, story.state.marks) });
}

/** Puts in front of a story what a file of it holds and its page does not. `partial`: the site still has that text. */
export function supplyOlderPart(story: OpenStory, file: readonly KeyedPassage[], partial: boolean): Promise<void> {
  const { passages: known, trimmed } = story.state;
  const hashes = new Set(known.map(({ hash }) => hash));
  if (known.length > 0 && !file.some(({ hash, tokens }) => tokens > 3 && hashes.has(hash))) {
    throw new InputError('That file has no text in common with the open story. Export the story again.');
  }
  const { passages } = follow({ passages: file, trimmed: 0 }, known, story.settings, { partial: true });
  return story.change({ passages, trimmed: partial && trimmed === 0 ? 0 : trimmed + passages.length - known.length });
}
