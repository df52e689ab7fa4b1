export interface TestStory {
  name: string;
  passages: string[];
  /** Words that only this story's third passage has. */
  hidingPlace: string;
}

export const FACT = (place: string) => `Ysolde hid the amber key under ${place}.`;
export const QUESTION = 'Where had Ysolde hidden the amber key?';

const PEOPLE = ['Odo', 'Marit', 'Corvin', 'Tamsin', 'Bram', 'Nessa', 'Fenwick'];
const DEEDS = ['mended', 'carried', 'sold', 'painted', 'counted', 'buried', 'borrowed', 'weighed', 'lost'];
const THINGS = ['nets', 'barrels', 'lanterns', 'ropes', 'ledgers', 'oars', 'baskets', 'sails', 'candles', 'maps'];
const PLACES = ['quay', 'mill', 'chapel', 'market', 'ferry', 'orchard', 'smithy', 'lighthouse'];

let stories = 0;

/** A story that shares no passage with any other. One fact is early in it, and its last passage asks after that. */
export function newStory(length: number): TestStory {
  const number = ++stories;
  let seed = number;
  const pick = (words: string[]) => {
    seed = (seed * 48271) % 2147483647;
    return words[seed % words.length];
  };
  const deed = () => `${pick(PEOPLE)} ${pick(DEEDS)} the ${pick(THINGS)} at the ${pick(PLACES)}`;
  const passages = Array.from(
    { length },
    (_, day) =>
      `On day ${day} of voyage ${number}, ${deed()}. By noon ${deed()}, and before the light failed ${deed()}.`,
  );
  const hidingPlace = `flagstone ${number} of the bell tower`;
  passages[2] = FACT(hidingPlace);
  passages[length - 1] = `On the last day of voyage ${number}, Odo asked where Ysolde had hidden the amber key.`;
  return { name: `Voyage ${number}`, passages, hidingPlace };
}
