import { withSpeaker } from '../../story/passage';
import { splitSentences } from '../../story/sentences';
import { storySource } from '../../summarize/source';
import type { Item } from '../memory';
import { sourcesOf } from '../sources';
import { type PlanInput, tokensOf } from '../tree';
import { fitting, itemTokens, lineTokens } from '../wording';
import type { SectionRule } from './rule';

/** Once the site has this much text of its own, that is the scene. */
const SCENE_TOKENS = 900;
const MOST_OF_BUDGET = 1 / 3;

/** After Continue From, or with every message hidden, the site has no scene to go on from, and a summary is not one. */
export const lastSceneSection: SectionRule<'scene'> = {
  name: 'scene',
  heading: '[Where the story left off]',
  isStable: true,
  fill: ({ input, plan, room }) => fitting(lastScene(input, plan.budget).toReversed(), room).reverse(),
};

/** The end of what the site does not have, word for word. */
export function lastScene({ passages, trimmed }: PlanInput, budget: number): Item[] {
  if (trimmed === 0 || passages.length - trimmed > SCENE_TOKENS) return [];
  let left = Math.min(budget * MOST_OF_BUDGET, SCENE_TOKENS - tokensOf(passages.slice(trimmed)));
  const items: Item[] = [];
  for (let at = trimmed - 1; at >= 0 && left > 0; at--) {
    const [passage] = storySource(passages.slice(at, at + 1)).passages;
    if (!passage?.text) continue;
    const label = withSpeaker({ text: '', speaker: passage.label ?? passage.speaker });
    const text = endOf(passage.text, left - lineTokens(label));
    if (!text) break;
    const item: Item = { label, claims: [{ text, kind: 'quote', sources: sourcesOf([at]) }] };
    items.unshift(item);
    left = text === passage.text ? left - itemTokens(item) : 0;
  }
  return items;
}

/** As many of a text's last sentences as fit. */
function endOf(text: string, tokens: number): string {
  if (lineTokens(text) <= tokens) return text;
  let start = text.length;
  for (const sentence of splitSentences(text).reverse()) {
    const from = text.lastIndexOf(sentence, start - sentence.length);
    if (from < 0 || lineTokens(text.slice(from)) > tokens) break;
    start = from;
  }
  return text.slice(start);
}
