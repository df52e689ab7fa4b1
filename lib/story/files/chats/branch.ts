import { InputError } from '../../../errors';

type Id = string | null | undefined;

/**
 * In a tree of edits and retries, the messages that lead to the one on show, oldest first.
 * Where the file does not say which that is, it is the last to have no reply.
 */
export function branchTo<Node>(shown: Id, tree: ReadonlyMap<Id, Node>, parentOf: (node: Node) => Id): Node[] {
  const parents = new Set([...tree.values()].map(parentOf));
  const branch = new Set<Node>();
  for (let id = shown || [...tree.keys()].findLast((id) => !parents.has(id)); id; ) {
    const node = tree.get(id);
    if (!node || branch.has(node)) throw new InputError('file.brokenBranch');
    branch.add(node);
    id = parentOf(node);
  }
  return [...branch].reverse();
}
