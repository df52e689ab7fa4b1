import { type AiDungeonAction, actionToPassage } from '../../story/files/ai-dungeon-action';
import type { Passage } from '../../story/passage';
import type { Api } from './api';

export interface Action extends AiDungeonAction {
  readonly id: string;
  readonly adventureId?: string;
}

const PAGE = 1000;

const isAction = (row: Partial<Action> | null): row is Action =>
  /^\d+$/.test(String(row?.id)) && (typeof row?.text === 'string' || row?.text === null);

/** Nothing, unless every row is an action. */
export const actionsIn = (rows: unknown): Action[] | undefined =>
  Array.isArray(rows) && rows.every(isAction) ? rows : undefined;

/** Every action, newest first, so that one taken meanwhile repeats a row and never skips one. */
export async function fetchActions(api: Api, shortId: string, wanted: () => boolean): Promise<Actions> {
  const found = new Actions();
  for (let offset = 0; wanted(); ) {
    const [page] = await api.adventure<[{ actionWindow?: unknown }]>(
      shortId,
      `actionWindow(limit: ${PAGE}, offset: ${offset}, desc: true) { id type text undoneAt deletedAt }`,
    );
    const actions = actionsIn(page?.actionWindow);
    if (!actions) throw new Error('The actions have changed shape.');
    const before = found.size;
    found.merge(actions);
    // The server may allow fewer than were asked for, so a short page is not the last.
    if (found.size === before) break;
    offset += actions.length;
  }
  return found;
}

/** Ids rise by one and are never used again, so undo, redo, retry, edit and erase are all one thing: a merge by id. */
export class Actions {
  private readonly byId = new Map<number, Passage | undefined>();

  get size(): number {
    return this.byId.size;
  }

  merge(actions: readonly Action[]): void {
    for (const action of actions) this.byId.set(Number(action.id), actionToPassage(action));
  }

  /** The story, or as much of it as ends with the action `lastId`. */
  passages(lastId = Number.POSITIVE_INFINITY): Passage[] {
    const ids = Float64Array.from(this.byId.keys()).sort();
    return [...ids].flatMap((id) => (id <= lastId && this.byId.get(id)) || []);
  }
}
