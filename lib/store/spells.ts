// The worker has one thread, and a send from any tab waits for whatever holds it. So long work is done in spells.

export const SPELL_MS = 30;

let rested = 0;

/** Lets the messages that are waiting go first. */
export async function giveWay(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  rested = performance.now();
}

/** The clock runs on from one call to the next, since many short lists hold the thread as long as one long one. */
export async function mapInSpells<Item, Result>(
  items: readonly Item[],
  convert: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    if (performance.now() > rested + SPELL_MS) await giveWay();
    results.push(convert(item, index));
  }
  return results;
}
