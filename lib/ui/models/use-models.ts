import { useEffect, useState } from 'preact/hooks';
import { watchModels } from '../../engines/client';
import type { ModelsView } from '../../engines/view';

export function useModels(): ModelsView | undefined {
  const [view, setView] = useState<ModelsView>();
  useEffect(() => watchModels(setView), []);
  return view;
}

/** The model that writes the summaries, and how to pick another. An empty id is drafts only. */
export interface Choice {
  chosen: string;
  /** It takes over from the chosen one once it has passed the reading test. */
  next?: string;
  choose(id: string): Promise<unknown>;
}
