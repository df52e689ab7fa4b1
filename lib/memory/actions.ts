import { InputError } from '../errors';
import { hash } from '../story/hash';
import { splitSentences } from '../story/sentences';
import { countTokens } from '../story/tokens';
import { joinLines } from '../summarize/task';
import { applyBlockAction, type BlockAction } from './blocked/action';
import { applyCleaningAction, type CleaningAction } from './cleaning-actions';
import { applyFactAction, type FactAction } from './fact-actions';
import { anchorAt, locator, nearOf } from './locate';
import { chooseOnly, chooseVersions, idFor, putMark, recoverMark, removeMarks } from './mark-changes';
import type { CastEdit, Mark, Marks } from './marks';
import { methodRule } from './methods';
import { noteTexts } from './notes';
import { descendants, overlap, type Plan, type PlanInput, type Stretch, type TreeNode } from './tree';
import { applyNoteAction, type NoteAction, type SetNote, setNote } from './waiting/actions';
import { written } from './written';

/** Names a node. A merged summary's key changes while its children are written, so its place counts too. */
export type NodeRef = Pick<TreeNode, 'key' | 'from' | 'to'>;

/** Something that the writer does to one story's memory. Passages are counted from 0, and `to` is excluded. */
export type MarkAction =
  /** With `unlessEdited`, it is refused if that summary has an edit which the writer had not seen. */
  | { type: 'edit'; node: NodeRef; text: string; unlessEdited?: boolean }
  /** Takes back the newest edit, which uncovers the one before it, or what the model wrote. */
  | { type: 'revert-edit'; node: NodeRef }
  /** For a changed node: the writer's edit, or the chapter's old summary, stands for the new text. */
  | { type: 'keep'; node: NodeRef }
  | { type: 'regenerate'; node: NodeRef }
  | { type: 'choose-version'; node: NodeRef; at: number }
  | { type: 'condense'; from: number; to: number; tokens: number; prompt: string }
  | { type: 'uncondense'; node: NodeRef }
  /** Lets an uncondensed stretch be merged again. */
  | { type: 'recondense'; from: number; to: number }
  | { type: 'restore-previous' }
  /** A summary that another tool wrote of the passages before `to`. */
  | { type: 'import-summary'; text: string; to: number }
  | SetNote
  | NoteAction
  | { type: 'add-plot-point'; passage: number; text: string }
  | { type: 'remove-plot-point'; id?: string; text: string }
  | { type: 'edit-cast'; edit: CastEdit }
  /** Keeps whatever the writer has already said of that name. */
  | { type: 'add-to-cast'; edit: CastEdit }
  | FactAction
  | BlockAction
  | CleaningAction
  /** Takes back a mark of any kind. */
  | { type: 'remove-mark'; id: string }
  /** Brings back an entry of the history. */
  | { type: 'recover-mark'; former: string }
  | { type: 'rebuild'; all: boolean }
  /** Accepts every flagged change. The caller drops the trimmed text. */
  | { type: 'reset-tracking' };

const LEAST_TOKENS = 20;

function findNode(plan: Plan, ref: NodeRef): TreeNode {
  const nodes = descendants([...plan.timeline, ...plan.corrections]);
  const inPlace = nodes.filter((node) => node.from === ref.from && node.to === ref.to);
  const node = inPlace.find(({ key }) => key === ref.key) ?? nodes.find(({ key }) => key === ref.key) ?? inPlace[0];
  if (!node) throw new InputError('mark.summaryGone');
  return node;
}

function refuseUnseenEdit(plan: Plan, { key, from, to }: NodeRef): void {
  const nodes = descendants([...plan.timeline, ...plan.corrections]);
  const edit = nodes.find((node) => node.kind === 'edited' && node.from === from && node.to === to);
  if (edit && edit.key !== key) throw new InputError('mark.editedElsewhere', { text: joinLines(edit.lines ?? []) });
}

/** The story's marks after the action. Throws an `InputError`, and changes nothing, if it cannot be done. */
export function applyAction(action: MarkAction, input: PlanInput, plan: Plan, now: number): Marks {
  const { marks, passages, settings } = input;
  const newest = passages.length - 1;
  const moment = { now, after: newest < 0 ? undefined : { ...anchorAt(passages, newest), index: newest } };
  const newId = (...parts: string[]) => hash(String(now), action.type, ...parts);

  const editOf = (node: TreeNode) => marks.edits.find(({ id }) => id === node.mark);

  function stretchOf({ from, to }: Stretch, layer: number) {
    if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from < to && to <= passages.length)) {
      throw new InputError('mark.outOfRange', { last: passages.length });
    }
    const hashes = passages.slice(from, to).map((passage) => passage.hash);
    const id = newId(String(marks.edits.length), ...hashes);
    return { id, passages: hashes, near: nearOf(passages, { from, to }), layer };
  }

  function edited(
    before: Marks,
    node: Stretch & { layer: number },
    text: string,
    own?: string[],
    takenOut?: string[],
  ): Marks {
    // It must hide the edit that it was made over, whatever clock dated that.
    const at = Math.max(now, (before.edits.at(-1)?.at ?? 0) + 1);
    return putMark(before, 'edits', { ...stretchOf(node, node.layer), text: written(text), at, own, takenOut }, moment);
  }

  function takenOutOf(node: TreeNode, text: string): string[] {
    const shown = node.lines ? plan.linesOf(node).map((line) => line.text) : [];
    return [...(editOf(node)?.takenOut ?? []), ...shown].filter((sentence) => !text.includes(sentence));
  }

  /** Under a rolling summary, the sentences of `text` that are the writer's: those that are new, or were theirs before. */
  function ownIn(text: string, node: TreeNode): string[] | undefined {
    const isTheSummary = descendants(plan.timeline).includes(node) && node.from === 0;
    if (!methodRule(settings).isChain || !isTheSummary) return undefined;
    const shown = new Set(splitSentences(joinLines(plan.linesOf(node))));
    for (const sentence of marks.edits.flatMap(({ own = [] }) => own)) shown.delete(sentence);
    return splitSentences(text.trim()).filter((sentence) => !shown.has(sentence));
  }

  function kept(before: Marks, node: TreeNode): Marks {
    const edit = editOf(node);
    if (!edit) return node.previous ? edited(before, node, node.previous) : before;
    return putMark(before, 'edits', { ...edit, ...stretchOf(node, edit.layer), id: edit.id }, moment);
  }

  function cleared(stretch: Stretch, list: Mark<'opened' | 'ranges'>[]): Marks {
    const locate = locator(passages);
    const ids = list.flatMap((mark) => {
      const place = locate(mark.passages, mark.near);
      return place && overlap(place, stretch) ? mark.id : [];
    });
    return removeMarks(marks, ids, now);
  }

  function notEdited(ref: NodeRef): TreeNode {
    const node = findNode(plan, ref);
    if (node.kind === 'edited') throw new InputError('mark.ownEdit');
    return node;
  }

  /** The budget may have shrunk since, and a step toward it is never refused. */
  function withinBudget(after: Marks): Marks {
    const tokens = Math.floor(plan.budget / 2);
    const size = (all: Marks) => countTokens(noteTexts(all).join('\n'));
    if (size(after) > Math.max(tokens, size(marks))) throw new InputError('mark.notesTooLong', { tokens });
    return after;
  }

  switch (action.type) {
    case 'edit': {
      const node = findNode(plan, action.node);
      if (action.unlessEdited) refuseUnseenEdit(plan, action.node);
      const { text, own } = (plan.corrections.find((entry) => entry === node) && editOf(node)) || {};
      if (!text || !own)
        return edited(marks, node, action.text, ownIn(action.text, node), takenOutOf(node, action.text));
      // Beside another method's timeline, the writer sees only their own part of a rolling summary.
      const rest = splitSentences(text).filter((sentence) => !own.includes(sentence));
      return edited(marks, node, [...rest, action.text].join(' '), splitSentences(written(action.text)));
    }
    case 'revert-edit': {
      const { kind, mark } = findNode(plan, action.node);
      return kind === 'edited' && mark ? removeMarks(marks, [mark], now) : marks;
    }
    case 'keep':
      return kept(marks, findNode(plan, action.node));
    case 'regenerate': {
      const { key } = notEdited(action.node);
      return { ...chooseVersions(marks, { [key]: undefined }, now), redo: { ...marks.redo, [key]: now } };
    }
    case 'choose-version':
      return chooseVersions(marks, { [findNode(plan, action.node).key]: action.at }, now);
    case 'condense': {
      const { tokens, prompt } = action;
      if (!(Number.isInteger(tokens) && tokens >= LEAST_TOKENS && tokens <= plan.budget)) {
        throw new InputError('mark.tokenLimit', { min: LEAST_TOKENS, max: plan.budget });
      }
      const range = { ...stretchOf(action, 2), tokens, prompt: prompt.trim() && written(prompt) };
      return putMark(cleared(action, [...marks.opened, ...marks.ranges]), 'ranges', range, moment);
    }
    case 'uncondense': {
      const node = notEdited(action.node);
      if (node.children.length === 0) throw new InputError('mark.notCondensed');
      return putMark(marks, 'opened', stretchOf(node, node.layer), moment);
    }
    case 'recondense':
      return cleared(action, marks.opened);
    case 'restore-previous': {
      const [current] = plan.timeline;
      const previous = current && summaryBefore(current);
      if (!current || !previous) throw new InputError('mark.nothingEarlier');
      const theirs = new Set(marks.edits.flatMap(({ own = [] }) => own));
      const own = splitSentences(previous).filter((sentence) => theirs.has(sentence));
      return edited(marks, current, previous, own);
    }
    case 'import-summary':
      return edited(marks, { from: 0, to: action.to, layer: 2 }, action.text);
    case 'set-note':
      return withinBudget(setNote(marks, action.id ?? newId(action.text), action, moment));
    case 'switch-note':
    case 'undo-import':
      return applyNoteAction(action, marks, now);
    case 'add-plot-point': {
      const point = { id: newId(action.text), text: written(action.text), ...anchorAt(passages, action.passage) };
      return putMark(marks, 'plotPoints', point, moment);
    }
    case 'remove-plot-point': {
      const { id, text } = action;
      if (id) return removeMarks(marks, [id], now);
      return putMark(marks, 'dismissedPoints', { id: idFor('dismissedPoints', text), text }, moment);
    }
    case 'edit-cast':
    case 'add-to-cast': {
      const id = idFor('cast', action.edit.found);
      const old = marks.cast.find((edit) => edit.id === id);
      const edit = action.type === 'edit-cast' ? { added: old?.added, ...action.edit } : addedTo(old, action.edit);
      return withinBudget(putMark(marks, 'cast', { ...edit, id }, moment));
    }
    case 'add-fact':
    case 'correct-fact':
    case 'pin-fact':
    case 'strike-fact':
      return applyFactAction(action, input, moment);
    case 'block':
      return applyBlockAction(action, input, plan, moment);
    case 'add-pattern':
    case 'bring-back':
      return applyCleaningAction(action, marks, now);
    case 'remove-mark':
      return removeMarks(marks, [action.id], now);
    case 'recover-mark':
      return recoverMark(marks, action.former, now);
    case 'rebuild':
      return { ...chooseOnly(marks, {}, now), rebuild: { since: now, all: action.all } };
    case 'reset-tracking':
      return descendants(plan.timeline)
        .filter((node) => node.changed)
        .reduce(kept, marks);
  }
}

/** Adding a name that is there already drops no alias and no note. */
function addedTo(old: CastEdit | undefined, { found, name, aliases = [], note = '' }: CastEdit): CastEdit {
  const base: CastEdit = old && !old.removed ? old : { found, name, added: true };
  return {
    ...base,
    moreAliases: [...new Set([...(base.moreAliases ?? []), ...aliases])],
    note: joinNotes(base.note, note),
  };
}

export function joinNotes(before = '', note = ''): string | undefined {
  return (note.includes(before) ? note : before.includes(note) ? before : `${before} ${note}`) || undefined;
}

/** Steps back along a rolling summary, past the earliest place where it already read as it does now. */
function summaryBefore(current: TreeNode): string | undefined {
  const texts: string[] = [];
  for (let node: TreeNode | undefined = current; node; node = node.children[0]) {
    if (node.lines) texts.push(joinLines(node.lines));
  }
  return texts[texts.lastIndexOf(texts[0] ?? '') + 1];
}
