import { InputError } from '../errors';
import { hash } from '../story/hash';
import { countTokens } from '../story/tokens';
import { joinLines } from '../summarize/task';
import { locator } from './locate';
import { type CastEdit, joinCastEdits, type Marks } from './marks';
import { descendants, overlap, type Plan, type PlanInput, type Stretch, type TreeNode } from './tree';

/** Names a node. A merged summary's key changes while its children are written, so its place counts too. */
export type NodeRef = Pick<TreeNode, 'key' | 'from' | 'to'>;

/** Something that the writer does to one story's memory. Passages are counted from 0, and `to` is excluded. */
export type MarkAction =
  | { type: 'edit'; node: NodeRef; text: string }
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
  | { type: 'set-note'; id?: string; text: string }
  | { type: 'remove-note'; id: string }
  | { type: 'add-plot-point'; passage: number; text: string }
  | { type: 'remove-plot-point'; id?: string; text: string }
  | { type: 'edit-cast'; edit: CastEdit }
  /** Keeps whatever the writer has already said of that name. */
  | { type: 'add-to-cast'; edit: CastEdit }
  | { type: 'rebuild'; all: boolean }
  /** Accepts every flagged change. The caller drops the trimmed text. */
  | { type: 'reset-tracking' };

const MAX_TEXT = 20_000;

function findNode(plan: Plan, ref: NodeRef): TreeNode {
  const nodes = descendants([...plan.timeline, ...plan.corrections]);
  const inPlace = nodes.filter((node) => node.from === ref.from && node.to === ref.to);
  const node = inPlace.find(({ key }) => key === ref.key) ?? nodes.find(({ key }) => key === ref.key) ?? inPlace[0];
  if (!node) throw new InputError('That summary is no longer in the timeline, because the story has changed.');
  return node;
}

/** The story's marks after the action. Throws an `InputError`, and changes nothing, if it cannot be done. */
export function applyAction(action: MarkAction, input: PlanInput, plan: Plan, now: number): Marks {
  const { marks, passages } = input;
  const newId = (...parts: string[]) => hash(String(now), ...parts);

  function stretchOf({ from, to }: Stretch, layer: number) {
    if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from < to && to <= passages.length)) {
      throw new InputError(`The story has passages 1 to ${passages.length}, so that range is not in it.`);
    }
    const hashes = passages.slice(from, to).map((passage) => passage.hash);
    return { id: newId(String(marks.edits.length), ...hashes), passages: hashes, layer };
  }

  function edited(before: Marks, node: Stretch & { layer: number }, text: string): Marks {
    return { ...before, edits: [...before.edits, { ...stretchOf(node, node.layer), text: written(text), at: now }] };
  }

  function kept(before: Marks, node: TreeNode): Marks {
    if (node.kind !== 'edited') return node.previous ? edited(before, node, node.previous) : before;
    const { passages: hashes } = stretchOf(node, node.layer);
    return {
      ...before,
      edits: before.edits.map((edit) => (edit.id === node.mark ? { ...edit, passages: hashes } : edit)),
    };
  }

  function clearOf<T extends { passages: string[] }>(list: T[], stretch: Stretch): T[] {
    const locate = locator(passages);
    return list.filter((mark) => {
      const place = locate(mark.passages);
      return !place || !overlap(place, stretch);
    });
  }

  switch (action.type) {
    case 'edit':
      return edited(marks, findNode(plan, action.node), action.text);
    case 'revert-edit': {
      const { mark } = findNode(plan, action.node);
      return { ...marks, edits: marks.edits.filter(({ id }) => id !== mark) };
    }
    case 'keep':
      return kept(marks, findNode(plan, action.node));
    case 'regenerate': {
      const { key, kind } = findNode(plan, action.node);
      if (kind === 'edited') throw new InputError('This summary is your own edit. Revert it first.');
      const { [key]: _, ...chosen } = marks.chosen;
      return { ...marks, chosen, redo: { ...marks.redo, [key]: now } };
    }
    case 'choose-version': {
      const { key } = findNode(plan, action.node);
      return { ...marks, chosen: { ...marks.chosen, [key]: action.at } };
    }
    case 'condense': {
      const { tokens, prompt } = action;
      if (!(Number.isInteger(tokens) && tokens >= 20 && tokens <= plan.budget)) {
        throw new InputError(`The token limit must be a whole number from 20 to ${plan.budget}.`);
      }
      const range = { ...stretchOf(action, 2), tokens, prompt: prompt.trim() && written(prompt) };
      return { ...marks, opened: clearOf(marks.opened, action), ranges: [...clearOf(marks.ranges, action), range] };
    }
    case 'uncondense': {
      const node = findNode(plan, action.node);
      if (node.kind === 'edited') throw new InputError('This summary is your own edit. Revert it first.');
      if (node.children.length === 0) throw new InputError('This summary was not condensed from others.');
      return { ...marks, opened: [...marks.opened, stretchOf(node, node.layer)] };
    }
    case 'recondense':
      return { ...marks, opened: clearOf(marks.opened, action) };
    case 'restore-previous': {
      const [current] = plan.timeline;
      const previous = current && summaryBefore(current);
      if (!current || !previous) throw new InputError('There is no earlier summary to restore.');
      return edited(marks, current, previous);
    }
    case 'import-summary':
      return edited(marks, { from: 0, to: action.to, layer: 2 }, action.text);
    case 'set-note': {
      const note = { id: action.id ?? newId(action.text), text: written(action.text) };
      const isNew = !marks.notes.some(({ id }) => id === note.id);
      const notes = isNew ? [...marks.notes, note] : marks.notes.map((old) => (old.id === note.id ? note : old));
      const room = Math.floor(plan.budget / 2);
      const size = (all: Marks['notes']) => countTokens(all.map(({ text }) => text).join('\n'));
      // The budget may have shrunk since, and a step toward it is never refused.
      if (size(notes) > Math.max(room, size(marks.notes))) {
        throw new InputError(
          `Pinned notes may take half the budget, which is ${room} tokens. Shorten one, or raise it.`,
        );
      }
      return { ...marks, notes };
    }
    case 'remove-note':
      return { ...marks, notes: marks.notes.filter(({ id }) => id !== action.id) };
    case 'add-plot-point': {
      const passage = passages[action.passage]?.hash;
      if (!passage) throw new InputError('That passage is no longer in the story.');
      const point = { id: newId(action.text), text: written(action.text), passage };
      return { ...marks, plotPoints: [...marks.plotPoints, point] };
    }
    case 'remove-plot-point':
      return action.id
        ? { ...marks, plotPoints: marks.plotPoints.filter(({ id }) => id !== action.id) }
        : { ...marks, dismissedPoints: [...marks.dismissedPoints, action.text] };
    case 'edit-cast':
      return { ...marks, cast: [...marks.cast.filter(({ found }) => found !== action.edit.found), action.edit] };
    case 'add-to-cast':
      return { ...marks, cast: joinCastEdits(marks.cast, [action.edit]) };
    case 'rebuild':
      return { ...marks, chosen: {}, rebuild: { since: now, all: action.all } };
    case 'reset-tracking':
      return descendants(plan.timeline)
        .filter((node) => node.changed)
        .reduce(kept, marks);
  }
}

function written(text: string): string {
  const trimmed = text.trim();
  if (!trimmed) throw new InputError('The text is empty.');
  if (trimmed.length > MAX_TEXT) throw new InputError(`The text is longer than ${MAX_TEXT} characters.`);
  return trimmed;
}

/** Steps back along a rolling summary, past the earliest place where it already read as it does now. */
function summaryBefore(current: TreeNode): string | undefined {
  const texts: string[] = [];
  for (let node: TreeNode | undefined = current; node; node = node.children[0]) {
    if (node.lines) texts.push(joinLines(node.lines));
  }
  return texts[texts.lastIndexOf(texts[0] ?? '') + 1];
}
