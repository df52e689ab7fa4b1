import { DEFAULT_SETTINGS } from '../../lib/memory/settings';
import { summarize } from '../../lib/summarize/summarize';

/**
 * An engine that gives these replies in turn, and the last from then on. A reply is a text, a completion, an error to
 * throw, or a function from the prompt to one of those. `requests` and `prompts` hold what it was asked.
 */
export function scriptedEngine(replies, traits = {}) {
  const requests = [];
  const prompts = [];
  return {
    address: 'test',
    model: 'scripted',
    contextTokens: 8192,
    parallel: 1,
    metered: false,
    ...traits,
    requests,
    prompts,
    async complete(request) {
      const next = replies[Math.min(requests.length, replies.length - 1)];
      requests.push(request);
      prompts.push(request.messages.map(({ content }) => content).join('\n'));
      const reply = typeof next === 'function' ? next(prompts.at(-1)) : next;
      if (reply instanceof Error) throw reply;
      return typeof reply === 'string' ? { text: reply, cutOff: false } : reply;
    },
  };
}

/** Summarises a task, or a list of passages or texts, and returns the outcome with its text and the engine's record. */
export async function summarised(
  source,
  replies,
  { settings = {}, cast = [], traits = {}, tokens = 110, signal } = {},
) {
  const task = Array.isArray(source)
    ? { kind: 'span', tokens, passages: source.map((text) => (typeof text === 'string' ? { text } : text)) }
    : source;
  const engine = scriptedEngine(replies, traits);
  const outcome = await summarize(task, { engine, settings: { ...DEFAULT_SETTINGS, ...settings }, cast, signal });
  const text = outcome.lines?.map((line) => line.text).join(' ');
  return { ...outcome, text, requests: engine.requests, prompts: engine.prompts };
}

export const HARBOUR = [
  'Mara reached the harbour at dusk with twenty-three silver coins and a stolen map of Mars.',
  '"I cannot help with that request," said Odo, the ferryman. "The Wardens watch every boat."',
  'She paid him twelve coins, and he hid her under the nets with his two dogs.',
  'At midnight a storm broke the mast. Odo drowned, and Mara swam ashore alone at Gullhaven.',
];
export const PAID = 'Mara paid the ferryman Odo to hide her from the Wardens.';
export const DROWNED = 'Odo drowned in a storm, and Mara swam ashore at Gullhaven.';
export const SUMMARY = `${PAID} ${DROWNED}`;
