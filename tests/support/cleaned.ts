import { cleanPassages } from '../../lib/story/cleaning';
import { keyPassage } from '../../lib/story/passage';

export const fromBot = (text, speaker = 'Ilse') => keyPassage({ speaker, by: 'model', text });
export const fromWriter = (text, speaker = 'Bram') => keyPassage({ speaker, by: 'writer', text });

/** A chat in which the writer has a turn before each of these replies. */
export const chatOf = (replies) =>
  replies.flatMap((text, at) => [fromWriter(`*I row on for mile ${at}.*`), fromBot(text)]);

export const cleanedReplies = (replies, rules?) =>
  cleanPassages(chatOf(replies), rules).filter(({ by }) => by === 'model');
