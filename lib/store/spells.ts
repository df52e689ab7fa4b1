// The worker has one thread, and a send from any tab waits for whatever holds it. So long work is done in spells.

export const SPELL_MS = 30;

let rested = 0;

/** Lets the messages that are waiting go first. A timer would too, but then idle for 4 ms. */
export async function giveWay(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
  port1.close();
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
