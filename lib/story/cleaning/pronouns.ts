/** A reply that names nobody is taken for its card's. Earlier replies can show that its "he" or "she" is someone else. */
import type { KeyedPassage, Pronoun } from '../passage';

/** How many passages back the card's pronoun is looked for. */
const BACK = 40;
/** "Ilse takes his hand" reads like her own, so not all need agree. A wrong guess only makes a line the narrator's. */
const AGREEING = 0.75;

const QUOTED = /["“][^"“”]*["”]/g;
const PRONOUN = /\bs?he\b/i;
const SHE = /\b(?:she|her|herself)\b/i;
/** What follows the name in "Ilse folds her arms" and "Ilse nods. She sits". */
const AFTER_NAME = /^(?:,? \p{Ll}+){1,14}?(?: (his|her) \p{Ll}| (him|her)self\b|\.\*?\s+\*?(He|She) )/u;

const shown = new WeakMap<KeyedPassage, readonly Pronoun[]>();

/** The card's pronoun, only where the `story` in this reply tells of someone who does not go by it before it names the card. */
export function contraryPronoun(raw: readonly KeyedPassage[], at: number, story: string): Pronoun | undefined {
  const { speaker, by } = raw[at] as KeyedPassage;
  if (!speaker || by !== 'model') return undefined;
  const narration = story.replace(QUOTED, ' ');
  const opening = PRONOUN.exec(narration.split(firstName(speaker), 1)[0] ?? '')?.[0];
  if (narration === story || !opening) return undefined;
  const contrary = SHE.test(opening) ? 'he' : 'she';
  const pronouns = raw
    .slice(Math.max(0, at - BACK), at)
    .flatMap((earlier) => (earlier.speaker === speaker ? pronounsShown(earlier, speaker) : []));
  const agreeing = pronouns.filter((pronoun) => pronoun === contrary).length;
  return agreeing > 0 && agreeing >= AGREEING * pronouns.length ? contrary : undefined;
}

const firstName = (speaker: string) => speaker.split(' ')[0] || speaker;

function pronounsShown(passage: KeyedPassage, speaker: string): readonly Pronoun[] {
  const pronouns =
    shown.get(passage) ??
    passage.text
      .split(firstName(speaker))
      .slice(1)
      .flatMap((after): Pronoun[] => {
        const word = AFTER_NAME.exec(after)?.slice(1).join('');
        return word ? [SHE.test(word) ? 'she' : 'he'] : [];
      });
  shown.set(passage, pronouns);
  return pronouns;
}
