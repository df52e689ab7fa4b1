import * as v from 'valibot';
import { expectShape, maybeText, type Saved } from '../saved';
import { toSaved } from './tavern';

const rows = v.optional(v.array(v.array(maybeText)));
const historySchema = v.object({ internal: rows, data: rows, data_visible: rows });

/** It stands in for the writer's turn before a greeting. */
const NO_TURN = '<|BEGIN-VISIBLE-CHAT|>';

/** text-generation-webui's history: a row for each turn and its kept reply. Its visible copy is escaped for HTML. */
export function readTextGen(save: unknown): Saved {
  const { internal, data, data_visible } = expectShape(historySchema, save);
  return toSaved(
    (internal ?? data ?? data_visible ?? []).flatMap(([turn, reply]) => [
      { mes: turn === NO_TURN ? '' : turn, is_user: true },
      { mes: reply },
    ]),
  );
}
