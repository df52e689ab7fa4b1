import type { Engine } from '../../engines/engine';
import type { CastName, WritingSettings } from '../prompts';
import type { Outcome } from '../task';

export interface SummarizeOptions {
  engine: Engine;
  settings: WritingSettings;
  cast: readonly CastName[];
  signal?: AbortSignal;
}

/** One kind of work for a model: its prompt, the reading of its reply, and its checks. */
export interface JobKind<Task extends { kind: string }> {
  run(task: Task, options: SummarizeOptions): Promise<Outcome>;
  /** About how much the model will read, our own instructions aside. */
  tokensToRead(task: Task): number;
}
