import type { KeyedPassage } from '../../story/passage';
import { claimFor } from '../ledger/lay-out';
import type { LedgerLine } from '../ledger/line';
import { passageFinder } from '../locate';
import type { Anchor, Mark } from '../marks';
import { Memo } from '../memo';
import type { Claim, Item } from '../memory';
import type { SectionName } from '../sections';
import { stretchesOf } from '../sources';
import type { PlanInput } from '../tree';
import { gistOf, likeness } from './likeness';
import { type ClaimLine, linesOfClaim } from './lines';

type Blocked = Mark<'blocked'>;

/** A quote in a chat starts with who speaks, which the sentences that stay still need. */
const SPEAKER = /^[^:\n.!?"“*]{1,40}: /u;

/** Most of a memory is the same from turn to turn, so each text is compared with the marks once. */
const memos = new WeakMap<readonly Blocked[], Memo>();

/** Takes out of a section's items the lines that the writer called untrue, in whatever words they now stand. */
export function blockFilter({
  marks: { blocked },
  passages,
}: PlanInput): (section: SectionName, items: Item[]) => Item[] {
  if (blocked.length === 0) return (_, items) => items;
  const memo = memos.get(blocked) ?? new Memo();
  memos.set(blocked, memo);
  const untrue = memo.get('gists', () => blocked.map((mark) => ({ mark, gist: gistOf(mark.text) })));
  const find = memo.last('finder', [passages], () => quickFinder(passages));

  /** The marks that a line is like. The writer's own words go only if they are the very ones that were marked. */
  function suspects({ text }: ClaimLine, { kind }: Claim) {
    const gist = gistOf(text);
    return untrue.flatMap(({ mark, gist: marked }) => {
      if (mark.text === text) return { mark, how: 'same' };
      const how = kind !== 'edited' && likeness(marked, gist, kind === 'quote');
      return how ? { mark, how } : [];
    });
  }

  function applies({ after, sources: anchors }: Blocked, how: string, { sources }: Claim): boolean {
    const places = anchors.flatMap((anchor) => find(anchor) ?? []);
    // The story may since have made it true.
    if (after && (sources[0] ?? -1) > Math.max(find(after) ?? after.index, ...places)) return false;
    if (how === 'same') return true;
    return stretchesOf(sources).some(({ from, to }) => places.some((place) => from <= place && place < to));
  }

  function filtered(section: SectionName, item: Item, claim: Claim): Claim | [] {
    const lines = memo.get([section, item.kind, item.label, claim.kind, claim.text].join('\n'), () =>
      linesOfClaim(section, item, claim).map((line) => ({ ...line, like: suspects(line, claim) })),
    );
    const gone = lines.filter(({ like }) => like.some(({ mark, how }) => applies(mark, how, claim)));
    if (gone.length === 0) return claim;
    return gone.length === lines.length ? [] : { ...claim, text: without(claim, gone) };
  }

  return (section, items) =>
    items
      .map((item) => ({ ...item, claims: item.claims.flatMap((claim) => filtered(section, item, claim)) }))
      .filter(({ claims }) => claims.length > 0);
}

/** What would be sent of one claim, for showing or exporting it outside a memory. It may be empty. */
export function sendable(input: PlanInput, section: SectionName, claim: Claim): string {
  return blockFilter(input)(section, [{ claims: [claim] }])[0]?.claims[0]?.text ?? '';
}

export function isFactBlocked(input: PlanInput, line: LedgerLine): boolean {
  return input.marks.blocked.length > 0 && !sendable(input, 'facts', claimFor(line.text, [line]));
}

function without({ text, kind }: Claim, gone: readonly ClaimLine[]): string {
  const speaker = (kind === 'quote' && gone[0]?.start === 0 && SPEAKER.exec(text)?.[0]) || '';
  const rest = gone.reduceRight((left, { start, end }) => left.slice(0, start) + left.slice(end).trimStart(), text);
  return speaker + rest.trimEnd();
}

const lastPlaces = new WeakMap<Anchor, number>();

/** Looks first where a passage last stood, since a search reads the whole story and this runs on every send. */
function quickFinder(passages: readonly KeyedPassage[]): (anchor: Anchor) => number | undefined {
  const find = passageFinder(passages);
  return (anchor) => {
    const last = lastPlaces.get(anchor) ?? -1;
    const place = passages[last]?.hash === anchor.passage ? last : find(anchor);
    if (place !== undefined) lastPlaces.set(anchor, place);
    return place;
  };
}
