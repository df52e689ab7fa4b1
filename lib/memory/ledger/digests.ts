import { hash } from '../../story/hash';
import { subjectKey } from '../../summarize/fact';
import type { Phrase } from '../../summarize/task';
import type { Summary } from '../summary';
import { type Job, tokensOf } from '../tree';
import type { LedgerLine } from './line';

const DIGEST_RULE = 'digest';

export const isDigest = ({ rule }: Summary): boolean => rule.startsWith(DIGEST_RULE);

/** There is a group of subjects for about this many tokens of span facts, of which folds leave about half. */
const GROUP_TOKENS = 16_000;
/** A digest is written again once it lacks this many lines, and this share of them, so the work grows with the story. */
const LACKING = { lines: 30, share: 0.3 };
/** A digest that was written for a room within this factor of today's will do. */
const SIZE_STEP = 1.5;

/** The lines of some subjects, and the digest that stands for them. */
export interface DigestGroup {
  lines: LedgerLine[];
  digest?: Summary;
  /** Its phrases whose lines are still true. Absent if there is no digest that may be sent. */
  phrases?: Phrase[];
  /** The lines that the digest was not made from. */
  lacking: LedgerLine[];
  /** The work that would write it, if that is due. */
  job?: Job;
}

interface Wanted {
  /** The tokens of all span facts. Unlike the ledger's own, they do not change with each fold. */
  factTokens: number;
  /** The size of all the digests together. */
  tokens: number;
  /** The facts that a digest may have been made from. */
  sound: ReadonlySet<string>;
  /** Anything else that its key must depend on. */
  salt: string;
}

export function groupForDigests(
  lines: readonly LedgerLine[],
  stored: readonly Summary[],
  wanted: Wanted,
): DigestGroup[] {
  const count = 2 ** Math.max(0, Math.ceil(Math.log2(wanted.factTokens / GROUP_TOKENS)));
  const numbers = new Map<string, number>();
  const groups = Array.from({ length: count }, (): LedgerLine[] => []);
  for (const line of lines) {
    const number = numbers.get(line.subject) ?? Number.parseInt(hash(subjectKey(line)).slice(0, 6), 16) % count;
    numbers.set(line.subject, number);
    groups[number]?.push(line);
  }

  const live = new Set(lines.map(({ id }) => id));
  const step = Math.round(Math.log(wanted.tokens) / Math.log(SIZE_STEP));
  return groups.flatMap((group, number): DigestGroup | [] => {
    if (group.length === 0) return [];
    const name = `${DIGEST_RULE} ${number + 1}/${count} `;
    const rule = `${name}size ${step}`;
    const usable = stored
      .filter((digest) => digest.rule.startsWith(name) && digest.parts.every((id) => wanted.sound.has(id)))
      .map((digest) => {
        const parts = new Set(digest.parts);
        return { digest, lacking: group.filter(({ facts }) => !facts.every((id) => parts.has(id))) };
      })
      .sort((a, b) => a.lacking.length - b.lacking.length || (a.digest.key < b.digest.key ? -1 : 1));
    const isRecent = ({ lacking }: (typeof usable)[number]) =>
      lacking.length < Math.min(group.length, Math.max(LACKING.lines, LACKING.share * group.length));
    // A try that failed counts here too, or every new fact would set off another.
    const current = usable.filter((each) => each.digest.rule === rule && isRecent(each));
    const best = [...current, ...usable].find(({ digest }) => digest.versions.length > 0);
    const phrases = best?.digest.versions.at(-1)?.phrases?.filter((phrase) => phrase.lines.every((id) => live.has(id)));
    const found = {
      lines: group,
      digest: best?.digest ?? current[0]?.digest,
      phrases,
      lacking: best?.lacking ?? group,
    };
    if (current.length > 0) return found;

    const share = tokensOf(group) / tokensOf(lines);
    const job: Job = {
      key: hash(rule, wanted.salt, group.map(({ id }) => id).join()),
      layer: 2,
      rule,
      from: 0,
      to: 0,
      parts: [...new Set(group.flatMap(({ facts, borrows }) => [...facts, ...borrows]))],
      task: { kind: 'digest', lines: group, tokens: Math.ceil(wanted.tokens * share), isWhole: count === 1 },
    };
    return { ...found, job };
  });
}
