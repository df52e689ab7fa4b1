import type { Passage } from '../passage';
import { tidyMessage } from './tidy';

export interface AiDungeonAction {
  readonly type?: string | null;
  readonly text?: string | null;
  readonly undoneAt?: unknown;
  readonly deletedAt?: unknown;
}

/** Undefined for an action that is no part of the story: undone, erased, an image, or empty. */
export function actionToPassage({ type, text, undoneAt, deletedAt }: AiDungeonAction): Passage | undefined {
  if (undoneAt || deletedAt || type === 'see') return undefined;
  const told = tidyMessage(text ?? '').replace(/^>\s*/, '');
  return told ? { text: told, by: type === 'continue' ? 'model' : 'writer' } : undefined;
}
