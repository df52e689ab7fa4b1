import { hash } from '../../story/hash';
import { subjectKey } from '../../summarize/fact';
import type { Change } from '../../summarize/task';
import type { Summary } from '../summary';
import { byOrder, type LedgerLine, sourcesOfLines, worded } from './line';

/** Before an id in a fold's parts: an earlier fold had seen this fact, and the story had since lost it. */
const LOST = '-';
const JOINED = 'j';

const changesOf = ({ versions }: Summary) => versions.at(-1)?.changes ?? [];
const joinedIds = new WeakMap<Change, string>();

/** The lines at one moment, and those among them that the next fold must compare with the rest. */
export interface Standing {
  lines: LedgerLine[];
  fresh: LedgerLine[];
  /** What else the next fold lists among its parts: the facts that the story has lost since the last. */
  lost: string[];
}

/**
 * Works the ledger out from the span facts and the stored folds. A fold is not a step in a chain but a set of changes,
 * each of which applies wherever its own facts are found. So when text goes, only the changes that rest on it fall,
 * and what they replaced is back at once, with no model.
 */
export class Replay {
  /** The folds that had a part in it. */
  readonly used: Summary[] = [];

  readonly #replaced: LedgerLine[] = [];
  readonly #facts: Map<string, LedgerLine>;
  /** By fact: the line that holds it now, or last did. */
  readonly #holders: Map<string, LedgerLine>;
  readonly #live: Set<LedgerLine>;
  readonly #successors = new Map<LedgerLine, LedgerLine>();
  /** By id: the lines that no fold has compared with the rest. */
  readonly #waiting: Map<string, LedgerLine>;
  /** Lines that came back because the change that took them fell. Folds since then have not seen them. */
  readonly #restored = new Set<LedgerLine>();
  /** Lines whose fold gave no usable answer. */
  readonly #givenUp = new Set<LedgerLine>();
  /** Facts that were missing when a fold was written, and are back. Folds since then have not seen them. */
  readonly #returned = new Set<string>();
  /** Facts that a stored fold has seen and the story lacks, until a fold says so. */
  readonly #lost = new Set<string>();
  /** By fact that the story lacks: the later fact that some fold put in its place. */
  readonly #heirs = new Map<string, string>();
  readonly #backTogether = new Map<string, LedgerLine[]>();
  #latestSeen = -1;

  /** `fixed` facts may replace others, but are not themselves lines: the writer has had the last word on them. */
  constructor(
    facts: readonly LedgerLine[],
    private readonly fixed: ReadonlySet<string>,
    folds: readonly Summary[],
  ) {
    const lines = facts.map((fact) => ({ ...fact, replaces: [] }));
    this.#facts = new Map(lines.map((line) => [line.id, line]));
    this.#holders = new Map(this.#facts);
    this.#live = new Set(lines.filter(({ id }) => !fixed.has(id)));
    this.#waiting = new Map([...this.#live].map((line) => [line.id, line]));
    for (const { facts: taken, by, line, isRepeat } of folds.flatMap(changesOf)) {
      const heir = (line ? taken : by).at(-1);
      for (const id of taken) if (heir && heir !== id && !isRepeat && !this.#facts.has(id)) this.#heirs.set(id, heir);
    }
  }

  get standing(): Standing {
    const lines = [...this.#live].sort(byOrder);
    const back = new Set(this.#back);
    const fresh = lines.filter((line) => this.#waiting.has(line.id) || back.has(line));
    return { lines, fresh, lost: [...this.#lost].map((id) => LOST + id) };
  }

  /** How many lines wait for a fold. */
  get waiting(): number {
    return this.#waiting.size;
  }

  /** Some that wait are older than what is folded, as after an edit. They would not be read as the latest news. */
  get isOutOfOrder(): boolean {
    return [...this.#waiting.values()].some(({ order }) => order <= this.#latestSeen);
  }

  /** Ends the replay. Of lines on one subject that came back together, only the latest counts until they are folded. */
  finish(): { lines: LedgerLine[]; replaced: LedgerLine[] } {
    const doubted = new Set<LedgerLine>();
    for (const together of this.#backTogether.values()) {
      const waiting = together.filter(({ id }) => this.#waiting.has(id)).sort(byOrder);
      for (const line of waiting) {
        const latest = waiting.findLast((other) => subjectKey(other) === subjectKey(line));
        if (!latest || latest === line || doubted.has(line)) continue;
        doubted.add(line);
        latest.replaces.push(line);
      }
    }
    const lines = [...this.#live].filter((line) => !doubted.has(line)).sort(byOrder);
    for (const line of lines) line.folded = !this.#waiting.has(line.id) && !this.#givenUp.has(line);
    return { lines, replaced: [...this.#replaced, ...doubted] };
  }

  holderOf(fact: string): LedgerLine | undefined {
    return this.#holders.get(fact);
  }

  /**
   * Folds that ran side by side. One belongs to another branch of the story if its lines have all been seen or are
   * gone, or if it was written without a fact that is there now.
   */
  applyRound(folds: readonly Summary[]): void {
    const back = new Set(this.#back.map(({ id }) => id));
    const lostBy = ({ parts }: Summary) => parts.flatMap((id) => (id.startsWith(LOST) ? id.slice(1) : []));
    const returned = folds.flatMap(lostBy).filter((id) => this.#facts.has(id));
    const hasWork = ({ parts }: Summary) => parts.some((id) => this.#waiting.has(id) || back.has(id));
    const applying = returned.length > 0 ? [] : folds.filter(hasWork);
    for (const id of returned) this.#returned.add(id);
    for (const id of folds.flatMap(({ parts }) => parts)) {
      if (!this.#facts.has(id) && !id.startsWith(LOST) && !id.startsWith(JOINED)) this.#lost.add(id);
    }
    if (applying.length === 0) return;

    this.used.push(...applying);
    for (const id of applying.flatMap(lostBy)) this.#lost.delete(id);
    for (const line of this.#back) this.#waiting.set(line.id, line);
    this.#restored.clear();
    this.#returned.clear();
    for (const { parts, versions } of applying) {
      for (const line of parts.flatMap((id) => this.#waiting.get(id) ?? [])) {
        this.#waiting.delete(line.id);
        this.#latestSeen = Math.max(this.#latestSeen, line.order);
        if (versions.length === 0) this.#givenUp.add(line);
      }
    }

    // Of two joins that want one line, the larger knows more.
    const changes = applying.flatMap(changesOf);
    const joins = changes.filter(({ line }) => line).sort((a, b) => b.facts.length - a.facts.length);
    for (const change of joins) this.#join(change);
    for (const change of changes) if (!change.line) this.#drop(change);
  }

  /** The lines that must be folded again if any later fold has been written without them. */
  get #back(): LedgerLine[] {
    return [...this.#restored, ...this.#holdersOf([...this.#returned])].filter((line) => this.#live.has(line));
  }

  #join(change: Change): void {
    const { facts, by, line: fact } = change;
    const taken = new Set(facts);
    const holders = this.#holdersOf(facts);
    const live = holders.filter((line) => this.#live.has(line));
    const order = this.#orderOf(facts);
    const stands = [...facts, ...by].every((id) => this.#facts.has(id) && !this.fixed.has(id));
    if (!fact?.statement || !stands || facts.some((id) => this.#orderOf([id]) > order)) {
      this.#bringBack(live, facts.join());
      return;
    }
    if (holders.length === 1) return;
    const isWithin = (line?: LedgerLine) => line?.facts.every((id) => taken.has(id));
    if (!holders.every((line) => isWithin(line) && isWithin(this.#now(line)))) {
      for (const line of live) this.#waiting.set(line.id, line);
      return;
    }

    const lenders = by.flatMap((id) => this.#facts.get(id) ?? []);
    const id = joinedIds.get(change) ?? JOINED + hash(fact.subject, fact.statement, ...facts);
    joinedIds.set(change, id);
    const joined: LedgerLine = {
      ...worded(fact),
      id,
      facts,
      borrows: [...new Set([...by, ...holders.flatMap(({ borrows }) => borrows)])],
      order,
      passages: sourcesOfLines(holders).passages,
      spans: sourcesOfLines([...holders, ...lenders]).spans,
      replaces: [],
      folded: false,
    };
    this.#live.add(joined);
    if (live.some((line) => this.#waiting.has(line.id))) this.#waiting.set(id, joined);
    for (const line of live) this.#retire(line, joined);
    for (const each of facts) this.#holders.set(each, joined);
  }

  #drop({ facts, by, isRepeat = false }: Change): void {
    const live = this.#holdersOf(facts).filter((line) => this.#live.has(line));
    const stands = by.every((id) => this.#facts.has(id));
    const latest = stands ? by.slice(-1) : this.#heirOf(by.at(-1) ?? '', isRepeat);
    const replacer = this.#holders.get(latest[0] ?? '');
    // When the first of two like facts goes, the second takes its id, and may then be on the other side of `by`.
    const isInOrder = facts.every((id) => isRepeat || this.#orderOf([id]) < this.#orderOf(latest));
    if (!replacer || !isInOrder) {
      const hasTwin = replacer || by.some((id) => this.#facts.has(id.split('.')[0] ?? ''));
      if (hasTwin) for (const line of live) this.#waiting.set(line.id, line);
      else this.#bringBack(live, by.join());
      return;
    }
    // The writer's word may no longer say the same.
    if (isRepeat && this.fixed.has(replacer.id)) return;
    const successor = this.#now(replacer);
    for (const line of live) {
      if (line === successor) continue;
      // A line that was joined to another meanwhile may still hold something true.
      if (line.facts.every((id) => facts.includes(id))) this.#retire(line, successor);
      else for (const each of [line, successor]) if (this.#live.has(each)) this.#waiting.set(each.id, each);
    }
  }

  /** Lines that come back for one `cause` may well disagree, as a thing's earlier owners do, so they are folded again. */
  #bringBack(lines: readonly LedgerLine[], cause: string): void {
    const together = [...new Set([...(this.#backTogether.get(cause) ?? []), ...lines])];
    this.#backTogether.set(cause, together);
    for (const line of together.filter((each) => this.#live.has(each))) {
      if (together.length > 1) this.#waiting.set(line.id, line);
      else this.#restored.add(line);
    }
  }

  /** What later replaced a fact that is gone. If a thing went from A to B to C, losing B does not give it back to A. */
  #heirOf(fact: string, isRepeat: boolean): string[] {
    const seen = new Set([fact]);
    for (let heir = this.#heirs.get(fact); heir && !isRepeat && !seen.has(heir); heir = this.#heirs.get(heir)) {
      if (this.#facts.has(heir)) return [heir];
      seen.add(heir);
    }
    return [];
  }

  #retire(line: LedgerLine, successor: LedgerLine): void {
    this.#live.delete(line);
    this.#waiting.delete(line.id);
    this.#restored.delete(line);
    this.#successors.set(line, successor);
    successor.replaces.push(line);
    this.#replaced.push(line);
  }

  /** The line itself, or what stands in its place by now. */
  #now(line: LedgerLine): LedgerLine {
    let now = line;
    for (let next = this.#successors.get(now); next; next = this.#successors.get(now)) now = next;
    return now;
  }

  #holdersOf(facts: readonly string[]): LedgerLine[] {
    return [...new Set(facts.flatMap((id) => this.#holders.get(id) ?? []))];
  }

  #orderOf(facts: readonly string[]): number {
    return this.#facts.get(facts.at(-1) ?? '')?.order ?? -1;
  }
}
