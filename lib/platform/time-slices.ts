// The background has one thread, and a send from any tab waits for whatever holds it. So long work is done in slices.
import { newLock } from './lock';

export const SLICE_MS = 30;
const IDLE_MS = 2;

let rested = 0;
const oneAtATime = newLock();

/**
 * Lets the messages that are waiting go first. A send takes several tasks to arrive, so the thread must really be idle
 * for a moment: hence a timer, and only one at a time however many jobs are giving way.
 */
export function giveWay(): Promise<void> {
  return oneAtATime(async () => {
    await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
    rested = performance.now();
  });
}

/** The clock runs on from one call to the next, since many short lists hold the thread as long as one long one. */
export async function mapInSlices<Item, Result>(
  items: readonly Item[],
  convert: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    if (performance.now() > rested + SLICE_MS) await giveWay();
    results.push(convert(item, index));
  }
  return results;
}
