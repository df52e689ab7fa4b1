import { newStory } from './test-story';

/** A sentence, and a turn that asks after it without any of its words. */
export const TOLD = 'A viper bit Ysolde, and the venom killed her before the surgeon came.';
export const ASKED = 'Was somebody fatally poisoned by a snake?';

/** A story about other things, with that sentence early in it. */
export function storyWithParaphrase(length: number) {
  const { name, passages } = newStory(length);
  return { name, passages: passages.with(9, TOLD).slice(0, -1) };
}
