const PEOPLE = ['Odo', 'Marit', 'Corvin', 'Tamsin', 'Bram', 'Nessa', 'Fenwick', 'Ilse', 'Rurik'];
const DEEDS = 'mended carried sold painted counted buried borrowed weighed lost found burned traded guarded'.split(' ');
const KINDS = 'old red heavy stolen broken narrow gilded damp foreign spare crooked'.split(' ');
const THINGS = 'nets barrels lanterns ropes ledgers oars baskets sails candles maps knives letters bells'.split(' ');
const PLACES = 'quay mill chapel market ferry orchard smithy lighthouse granary tannery gatehouse'.split(' ');

/** Whole numbers below `limit`, the same for the same seed. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** Messages of about `tokens` each, by the writer and the model in turn. No two chats share one. */
export function longChat(length, { seed = 1, tokens = 140 } = {}) {
  const next = seeded(seed);
  const pick = (words) => words[next(words.length)];
  return Array.from({ length }, (_, index) => {
    let text = `On day ${index} of voyage ${seed}, ${pick(PEOPLE)} came to the ${pick(PLACES)}.`;
    while (text.length < tokens * 4 - 35) {
      text += ` ${pick(PEOPLE)} ${pick(DEEDS)} the ${pick(KINDS)} ${pick(THINGS)} near the ${pick(PLACES)}.`;
    }
    return index % 2 ? { text, speaker: 'Narrator', by: 'model' } : { text, speaker: 'Wren', by: 'writer' };
  });
}

/** A chat as SillyTavern saves it. */
export const asTavernFile = (chat) =>
  [
    { user_name: 'Wren', character_name: 'Narrator', chat_metadata: {} },
    ...chat.map(({ text, speaker, by }) => ({ name: speaker, is_user: by === 'writer', mes: text })),
  ]
    .map((line) => JSON.stringify(line))
    .join('\n');

export const rewritten = (chat, index, text) => chat.with(index, { ...chat[index], text });
