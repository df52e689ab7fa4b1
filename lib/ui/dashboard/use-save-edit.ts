import { useRef } from 'preact/hooks';
import { CodedError } from '../../errors';
import type { NodeRef } from '../../memory/actions';
import { act } from '../use-view';

/** Saves an edit of a summary. If another tab has edited it meanwhile, the writer is first shown that, once. */
export function useSaveEdit(story: string): (node: NodeRef, text: string) => Promise<void> {
  const warnedOf = useRef<NodeRef>(undefined);
  return async (node, text) => {
    try {
      await act(story, { type: 'edit', node, text, unlessEdited: warnedOf.current !== node });
    } catch (error) {
      if (error instanceof CodedError && error.code === 'mark.editedElsewhere') warnedOf.current = node;
      throw error;
    }
  };
}
