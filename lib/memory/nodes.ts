import { isMarker } from '../story/chapters';
import { hash } from '../story/hash';
import type { Passage } from '../story/passage';
import { countTokens } from '../story/tokens';
import { draftSpan, pickAgain } from '../summarize/draft';
import type { Task } from '../summarize/summarize';
import { joinLines, type Line } from '../summarize/task';
import type { Memo } from './memo';
import type { Outline } from './outline';
import { isRecleaned } from './recleaned';
import { lastTry } from './summary';
import { descendants, type PlanInput, type Stretch, type TreeNode } from './tree';

/** The size of the drafts that a merged draft picks from. It is fixed, so that they are picked only once. */
const SOURCE_DRAFT_TOKENS = 160;
const MOST_SOURCES = 128;
const BLOCK = { sources: 32, tokens: 400 };

/** What a model would be asked for, and under which rule the answer is filed. */
export interface Order {
  rule: string;
  tokens: number;
}

/** A child's lines, with their passages counted from its parent's first. */
function countedFrom(parent: Stretch, child: Stretch, lines: readonly Line[]): Line[] {
  return lines.map(({ text, passage }) => ({ text, passage: passage + child.from - parent.from }));
}

/** Makes the nodes of one plan: keys each by its content, and fills it from the store or marks it as work to do. */
export class Nodes {
  constructor(
    private readonly input: PlanInput,
    private readonly outline: Outline,
    private readonly memo: Memo,
  ) {}

  /** A span that stays a draft. */
  draft({ from, to }: Stretch, tokens: number): TreeNode {
    const id = this.outline.hashes.slice(from, to).join('');
    return { key: this.memo.get(id, () => hash(id)), layer: 1, from, to, kind: 'draft', tokens, children: [] };
  }

  span(stretch: Stretch, order: Order): TreeNode {
    const { from, to } = stretch;
    const tokens = Math.min(order.tokens, Math.max(20, Math.ceil(this.outline.tokens(stretch) / 2)));
    const node = this.draft(stretch, tokens);
    const passages = () => this.outline.passages.slice(from, to);
    const isBlank =
      (to - from < 5 || !this.outline.passages[from]?.text) &&
      passages().every((passage) => (passage.text ? isMarker(passage, this.input.settings) : !passage.asides));
    if (isBlank) return { ...node, tokens: 0 };
    return this.fill(node, order.rule, () => ({
      parts: this.outline.hashes.slice(from, to),
      task: { kind: 'span', passages: passages(), tokens, facts: this.input.settings.facts },
    }));
  }

  /** Other work on a span's text, stored beside its summary under `rule`. */
  beside({ key, from, to }: TreeNode, rule: string, task: () => Task): TreeNode {
    const own = this.memo.get(`${rule} ${key}`, () => hash(rule, key));
    const node: TreeNode = { key: own, layer: 1, from, to, kind: 'draft', tokens: 0, children: [] };
    return this.fill(node, rule, () => ({ parts: this.outline.hashes.slice(from, to), task: task() }));
  }

  /** Several summaries as one that stays a draft. `salt` is anything else that its key must depend on. */
  joined(children: TreeNode[], tokens: number, salt = ''): TreeNode {
    const id = salt + children.map((child) => child.key + (child.version?.at ?? '')).join(' ');
    const texts = () => children.flatMap((child) => [child.key, joinLines(child.lines ?? [])]);
    const first = children[0]?.chapters?.[0];
    const last = children.at(-1)?.chapters?.[1];
    return {
      key: this.memo.get(`+${id}`, () => hash(salt, ...texts())),
      layer: children.reduce((layer, child) => Math.max(layer, child.layer + 1), 2),
      from: children[0]?.from ?? 0,
      to: children.at(-1)?.to ?? 0,
      kind: 'draft',
      tokens,
      children,
      chapters: first === undefined || last === undefined ? undefined : [first, last],
    };
  }

  merged(children: TreeNode[], { rule, tokens, layer, prompt }: Order & { layer?: number; prompt?: string }): TreeNode {
    const node = this.joined(children, tokens, prompt === undefined ? '' : `${tokens} ${prompt}`);
    node.layer = layer ?? node.layer;
    return this.fill(node, rule, () => ({
      parts: children.map(({ key }) => key),
      task: {
        kind: 'merge',
        summaries: children.map((child) => this.linesWithin(node, child, tokens)).filter((lines) => lines.length > 0),
        tokens,
        prompt: prompt || undefined,
      },
    }));
  }

  /** The rolling summary after one more span. */
  rolled(previous: TreeNode, stretch: Stretch, { rule, tokens }: Order): TreeNode {
    const { from, to } = stretch;
    const node = { ...this.joined([previous, this.draft(stretch, tokens)], tokens, 'roll'), layer: 1 };
    return this.fill(node, rule, () => ({
      parts: this.outline.hashes.slice(from, to),
      task: {
        kind: 'roll',
        previous: this.linesOf(previous),
        passages: this.outline.passages.slice(from, to),
        offset: from - node.from,
        tokens,
        facts: this.input.settings.facts,
      },
    }));
  }

  /** A node's sentences: as written, or a draft of at most `tokens`. */
  linesOf(node: TreeNode, tokens = node.tokens): readonly Line[] {
    if (node.lines) return node.lines;
    return this.memo.picked(node.key, `${tokens}`, () => {
      if (node.children.length === 0) return draftSpan(this.toldIn(node), tokens);
      // A chain within one layer is read flat, or each link would thin out the oldest events again.
      const isLink = (below: TreeNode) => !below.lines && below.layer === node.layer && below.children.length > 0;
      const sources = descendants([node], isLink).filter((below) => !isLink(below));
      return this.pickFrom(node, sources, tokens);
    });
  }

  /** A novel's spans are picked from a block at a time, so that a new span costs the send that follows one block. */
  private pickFrom(node: TreeNode, sources: TreeNode[], tokens: number): Line[] {
    const shareOf = (count: number, least: number) =>
      Math.max(least, 2 ** Math.ceil(Math.log2((tokens * 1.5) / count)));
    if (sources.length <= MOST_SOURCES) {
      const each = shareOf(sources.length, SOURCE_DRAFT_TOKENS);
      return pickAgain(
        sources.flatMap((source) => this.linesWithin(node, source, each)),
        tokens,
      );
    }
    const each = shareOf(Math.ceil(sources.length / BLOCK.sources), BLOCK.tokens);
    const lines = sources.flatMap((first, at) => {
      if (at % BLOCK.sources > 0) return [];
      const block = this.joined(sources.slice(at, at + BLOCK.sources), each);
      const picked = this.memo.picked(first.key, `${each} of ${block.key}`, () =>
        this.pickFrom(block, block.children, each),
      );
      return countedFrom(node, block, picked);
    });
    return pickAgain(lines, tokens);
  }

  /** A node's sentences in at most `tokens`, whoever wrote them. */
  shortened(node: TreeNode, tokens: number): readonly Line[] {
    const { lines } = node;
    if (!lines) return this.linesOf(node, tokens);
    if (countTokens(joinLines(lines)) <= tokens) return lines;
    return this.memo.picked(node.key, `${tokens} of ${node.version?.at}`, () =>
      pickAgain(lines, tokens, node.version?.turningPoint),
    );
  }

  private toldIn({ from, to }: Stretch): Passage[] {
    const passages = this.outline.passages.slice(from, to);
    return passages.map((passage) => (isMarker(passage, this.input.settings) ? { text: '' } : passage));
  }

  private linesWithin(parent: TreeNode, child: TreeNode, tokens: number): Line[] {
    return countedFrom(parent, child, this.linesOf(child, tokens));
  }

  private fill(node: TreeNode, rule: string, work: () => { parts: string[]; task: Task }): TreeNode {
    const { key, layer, from, to } = node;
    const { marks, style, summaries } = this.input;
    const { versions = [], failure } = summaries.get(key) ?? {};
    const newest = versions.at(-1);
    const version = versions.find(({ at }) => at === marks.chosen[key]) ?? newest;
    if (version) {
      node.kind = 'model';
      node.version = version;
      node.lines = version.lines;
      node.tokens = this.memo.get(`${key}@${version.at}`, () => countTokens(joinLines(version.lines)));
      node.outdated = style !== '' && version.style !== style;
    } else if (failure) {
      node.failure = failure.reason;
    }

    const tried = lastTry(summaries.get(key));
    const { rebuild } = marks;
    const isNew = !newest && (!failure || (style !== '' && failure.style !== style));
    const isAskedFor = (marks.redo[key] ?? -1) > tried;
    const isRebuilt = rebuild && rebuild.since > tried && (rebuild.all || !newest || newest.style !== style);
    if (isNew || isAskedFor || isRebuilt) {
      const asksFirst = () => (isNew && layer === 1 && isRecleaned(this.input, node)) || undefined;
      node.job = () => ({ key, layer, rule, from, to, asksFirst: asksFirst(), ...work() });
    }
    return node;
  }
}
