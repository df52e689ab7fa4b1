import * as v from 'valibot';
import { MOST_CUTS } from './passage';

const place = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A passage's `cuts`, from a page or a backup file. */
export const cutsSchema = v.optional(
  v.pipe(
    v.array(
      v.pipe(
        v.tuple([place, place, v.string()]),
        v.check(([start, end]) => start <= end),
        v.readonly(),
      ),
    ),
    v.maxLength(MOST_CUTS),
    v.readonly(),
  ),
);
