import { InputError } from '../../../errors';

type Id = string | null | undefined;

/**
 * In a tree of edits and retries, the messages that lead to the one on show, oldest first. Where the file names none
 * that it has, that is the last to have no reply. A parent that is missing ends the branch, as it does in the apps.
 */
export function branchTo<Node>(shown: Id, tree: ReadonlyMap<Id, Node>, parentOf: (node: Node) => Id): Node[] {
  const parents = new Set([...tree.values()].map(parentOf));
  const branch = new Set<Node>();
  let node = (shown && tree.get(shown)) || [...tree].findLast(([id]) => !parents.has(id))?.[1];
  for (; node; node = tree.get(parentOf(node))) {
    if (branch.has(node)) throw new InputError('file.brokenBranch');
    branch.add(node);
  }
  return [...branch].reverse();
}
