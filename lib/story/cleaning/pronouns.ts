/** A reply that names nobody is taken for its card's. Earlier replies can show that its "he" or "she" is someone else. */
import type { KeyedPassage, Pronoun } from '../passage';

/** How many passages back the card's pronoun is looked for, and how many replies must agree on it. */
const BACK = 40;
const ENOUGH = 2;

const QUOTED = /["“][^"“”]*["”]/g;
const HE = /\b(?:he|him|his|himself)\b/i;
const SHE = /\b(?:she|her|herself)\b/i;
/** What follows the name in "Ilse folds her arms" and "Ilse nods. She sits". */
const AFTER_NAME = /^(?:,? \p{Ll}+){1,14}?(?: (his|her) \p{Ll}| (him|her)self\b|\.\*?\s+\*?(He|She) )/u;

const shown = new WeakMap<KeyedPassage, readonly Pronoun[]>();

/** The card's pronoun, only where the `story` in this reply tells of nobody who goes by it. */
export function contraryPronoun(raw: readonly KeyedPassage[], at: number, story: string): Pronoun | undefined {
  const { speaker, by } = raw[at] as KeyedPassage;
  if (!speaker || by !== 'model' || story.includes(firstName(speaker))) return undefined;
  const narration = story.replace(QUOTED, ' ');
  const hasHe = HE.test(narration);
  if (narration === story || hasHe === SHE.test(narration)) return undefined;
  const contrary = hasHe ? 'she' : 'he';
  let agreeing = 0;
  for (let back = at - 1; back >= Math.max(0, at - BACK); back--) {
    const earlier = raw[back] as KeyedPassage;
    const pronouns = earlier.speaker === speaker ? pronounsShown(earlier, speaker) : [];
    // "Ilse takes his hand" reads like her own, so any disagreement leaves it open.
    if (pronouns.some((pronoun) => pronoun !== contrary)) return undefined;
    if (pronouns.length > 0) agreeing++;
  }
  return agreeing >= ENOUGH ? contrary : undefined;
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
