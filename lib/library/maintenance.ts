import { InputError } from '../errors';
import { applyAction, type MarkAction } from '../memory/actions';
import { visible } from '../memory/followed';
import { restoreMarks } from '../memory/mark-changes';
import { portableSettings, settingsThatDiffer } from '../memory/settings';
import { descendants, type TreeNode, tokensOf } from '../memory/tree';
import type { BackupView, RebuildPreview } from '../protocol/views';
import type { BackupRecord } from '../store/records';
import { samePassages } from '../store/stories';
import type { KeyedPassage } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import type { Library } from './library';
import { withPast } from './past';
import { changeSettings } from './settings';
import { tidyUp } from './shared-summaries';

const marksAfter = (story: OpenStory, action: MarkAction) => applyAction(action, story.input, story.plan, Date.now());

/** Does what the writer asked. Whatever undoes much at once is backed up first. */
export async function act(library: Library, story: OpenStory, action: MarkAction): Promise<void> {
  if (action.type === 'rebuild') await backUp(story, 'rebuild').then(() => tidyUp(library, story));
  // A pattern may change every span, and their drafts are then picked before a send needs them.
  if (action.type === 'add-pattern' || action.type === 'remove-mark') {
    await story.planAfter({ type: 'marks-changed', marks: marksAfter(story, action) });
  }
  if (action.type !== 'reset-tracking')
    return story.commit({ type: 'marks-changed', marks: marksAfter(story, action) });

  await backUp(story, 'reset', story.state.passages.slice(0, story.state.trimmed));
  const passages = visible(story.state);
  const { trimAnchor, ...settings } = story.state.settings;
  await story.commit({ type: 'text-replaced', marks: marksAfter(story, action), settings, passages, trimmed: 0 });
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

async function backUp(story: OpenStory, reason: BackupRecord['reason'], past: readonly KeyedPassage[] = []) {
  const { store, id, state, plan, settings } = story;
  const versions = Object.fromEntries(
    descendants(plan.timeline).flatMap(({ key, version }) => (version ? [[key, version.at]] : [])),
  );
  const backup = {
    story: id,
    at: Date.now(),
    reason,
    marks: state.marks,
    versions,
    past: [...past],
    settings: portableSettings(settings),
  };
  await story.save();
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

/** Brings back the summaries of a backup, and the marks, past and settings that it had. */
export async function restore(library: Library, story: OpenStory, id: number): Promise<void> {
  const backup = await story.store.backups.get(id);
  if (backup?.story !== story.id) throw new InputError('story.backupGone');
  await backUp(story, 'restore');
  const marks = restoreMarks(story.state.marks, backup, Date.now());
  const past = stillMissing(backup.past, story.state.passages);
  await story.commit(
    past.length > 0
      ? { type: 'text-replaced', ...withPast(story.state, past), marks }
      : { type: 'marks-changed', marks },
  );
  await changeSettings(library, story, {
    set: settingsThatDiffer(backup.settings ?? {}, library.globalSettings, story.state.settings),
  });
}

/** The site may have brought back some or all of a past, which must not then stand in the story twice. */
function stillMissing(past: readonly KeyedPassage[], passages: readonly KeyedPassage[]): readonly KeyedPassage[] {
  const present = new Set(passages.map(({ hash }) => hash));
  if (past.every(({ hash }) => present.has(hash))) return [];
  const back = past.findIndex(
    ({ hash }, at) => hash === passages[0]?.hash && samePassages(past.slice(at), passages.slice(0, past.length - at)),
  );
  return back < 0 ? past : past.slice(0, back);
}
