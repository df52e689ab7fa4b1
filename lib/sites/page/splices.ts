import { type Passage, sameCuts } from '../../story/passage';

export interface Splice {
  at: number;
  remove: number;
  insert: Passage[];
}

/** How far apart two stories may drift before we stop looking for where they meet again. */
const DRIFT = 64;
const SLICE_PASSAGES = 500;
const SLICE_CHARACTERS = 100_000;

export const samePassage = (a: Passage | undefined, b: Passage | undefined): boolean =>
  a?.text === b?.text && a?.speaker === b?.speaker && a?.by === b?.by && a?.hidden === b?.hidden && sameCuts(a, b);

/** The splices that turn `before` into `after`, in order, each small enough to send in one short task. */
export function splicesBetween(before: readonly Passage[], after: readonly Passage[]): Splice[] {
  let oldEnd = before.length;
  let newEnd = after.length;
  while (oldEnd > 0 && newEnd > 0 && samePassage(before[oldEnd - 1], after[newEnd - 1])) {
    oldEnd--;
    newEnd--;
  }

  function nextMeeting(oldAt: number, newAt: number): [number, number] {
    for (let drift = 1; drift <= DRIFT; drift++) {
      for (let removed = 0; removed <= drift; removed++) {
        const [i, j] = [oldAt + removed, newAt + drift - removed];
        if (i < oldEnd && j < newEnd && samePassage(before[i], after[j])) return [i, j];
      }
    }
    return [oldEnd, newEnd];
  }

  const splices: Splice[] = [];
  for (let i = 0, j = 0; i < oldEnd || j < newEnd; ) {
    if (i < oldEnd && j < newEnd && samePassage(before[i], after[j])) {
      i++;
      j++;
      continue;
    }
    const [oldNext, newNext] = nextMeeting(i, j);
    splices.push(...sliced({ at: j, remove: oldNext - i, insert: after.slice(j, newNext) }));
    [i, j] = [oldNext, newNext];
  }
  return splices;
}

function sliced({ at, remove, insert }: Splice): Splice[] {
  let slice: Splice = { at, remove, insert: [] };
  let size = 0;
  const slices = [slice];
  for (const { text, speaker, by, hidden, cuts } of insert) {
    if (size >= SLICE_CHARACTERS || slice.insert.length >= SLICE_PASSAGES) {
      slice = { at: slice.at + slice.insert.length, remove: 0, insert: [] };
      slices.push(slice);
      size = 0;
    }
    slice.insert.push({ text, speaker, by, hidden, cuts });
    size += text.length;
  }
  return slices;
}
