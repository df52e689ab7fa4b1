import { isImprint } from '../../front-matter';
import { endsSentence, readHeading } from '../../markers';
import type { Passage } from '../../passage';
import { tidyMessage } from '../tidy';

/** A card's name may be long, and have digits, brackets or emoji in it. */
const LABEL = /^([^\s"“«*>#[(<|`_-][^:"“*]{0,59}): (?=\S)/u;
/** What a message labels its own parts with. */
const NOT_A_NAME =
  /^(?:ooc|note|p\.?s\.?|(?:inner )?thoughts?|status|mood|location|time|date|weather|inventory|objective|quest|options?|summary)$/i;
/** With more lines than this for each label, it is prose that has a colon here and there. */
const LONGEST_MESSAGE = 40;

interface Label {
  line: number;
  name: string;
  /** The rest of its line. */
  said: string;
}

/**
 * SillyTavern's .txt export, which is "Name: message" and a blank line for each message. A message has blank lines of
 * its own, so it runs on until someone else's name. Undefined for any other text.
 */
export function readTavernText(lines: readonly string[]): Passage[] | undefined {
  const opening = lines.find((line) => line.trim()) ?? '';
  if (!labelOf(opening, 0) || isImprint(opening)) return undefined;

  const labels = lines.flatMap((text, line) => (lines[line - 1]?.trim() ? [] : (labelOf(text, line) ?? [])));
  const speakers = speakersOf(labels);
  const starts = labels.filter(({ name }) => speakers.has(name));
  const written = lines.filter((line) => line.trim());
  const spoken = written.filter((line) => speakers.has(labelOf(line, 0)?.name ?? ''));
  const takeTurns = starts.length >= 2 && speakers.size <= Math.max(2, starts.length * 0.6);
  // A transcript with no blank line between its speakers is read by line.
  if (!takeTurns || written.length > starts.length * LONGEST_MESSAGE || spoken.length > starts.length * 1.5) return;

  return starts.map(({ line, name, said }, index) => ({
    speaker: tidyMessage(name),
    text: tidyMessage([said, ...lines.slice(line + 1, starts[index + 1]?.line)].join('\n')),
  }));
}

function labelOf(text: string, line: number): Label | undefined {
  const [label, name] = LABEL.exec(text) ?? [];
  if (!label || !name || NOT_A_NAME.test(name)) return undefined;
  // "She whispered: " is the start of a sentence, and "Day 3: " a heading.
  const isSentence = /^\p{Lu}.* \p{Ll}+$/u.test(name) || name.split(' ').length > 8;
  const heading = readHeading(name);
  const isHeading = heading !== undefined && (!heading.series || heading.series === 'day');
  return isSentence || isHeading ? undefined : { line, name, said: text.slice(label.length) };
}

/** Those who come back and say more than a value, as "Health: 80" is, or who speak once as role-players write. */
function speakersOf(labels: readonly Label[]): Set<string> {
  const tallies = new Map<string, { all: number; speech: number; acted: boolean }>();
  for (const { name, said } of labels) {
    const { all, speech, acted } = tallies.get(name) ?? { all: 0, speech: 0, acted: false };
    const isValue = !endsSentence(said.trimEnd()) && /^[\p{Lu}\p{N}\p{S}]/u.test(said) && said.split(' ', 6).length < 6;
    tallies.set(name, { all: all + 1, speech: speech + Number(!isValue), acted: acted || /^[*"“]/.test(said) });
  }
  const speakers = [...tallies].filter(
    ([, { all, speech, acted }], index) => index === 0 || (speech * 3 >= all && (all > 1 || acted || index === 1)),
  );
  return new Set(speakers.map(([name]) => name));
}
