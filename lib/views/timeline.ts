import { type ExportFormat, exportMemory } from '../exports';
import { isFactBlocked, sendable } from '../memory/blocked/filter';
import { locator } from '../memory/locate';
import { isWaiting, noteTexts } from '../memory/notes';
import { sourcesOf } from '../memory/sources';
import { descendants, type Entry, type TreeNode } from '../memory/tree';
import { armed } from '../memory/waiting/due';
import { chapterLabel } from '../memory/wording';
import type { ExportedFile, MapRun, NodeView, PassageView, TimelineView } from '../protocol/views';
import { nameOf } from '../store/story-name';
import { countTokens } from '../story/tokens';
import type { OpenStory } from '../story-state/open-story';
import { STORY_SUBJECT } from '../summarize/fact';
import { joinLines } from '../summarize/task';
import { passageView } from './left-out';

const MOST_PASSAGES = 20_000;

function nodeView(story: OpenStory, node: TreeNode): NodeView {
  const { key, layer, from, to, kind, chapters, outdated, failure, changed, previous, mark, opened, version } = node;
  const lines = story.plan.linesOf(node);
  const text = joinLines(lines);
  return {
    ...{ key, layer, from, to, kind, chapters, outdated, failure, changed, previous, mark, opened, text },
    lines: lines.map((line) => ({ text: line.text, passage: from + line.passage })),
    tokens: countTokens(text),
    children: node.children.length,
    model: version?.model,
    pending: story.style !== '' && node.job !== undefined,
    versions: (story.input.summaries.get(key)?.versions ?? []).map(({ at, model, lines }) => ({
      at,
      model,
      text: joinLines(lines),
      current: at === version?.at,
    })),
  };
}

export function timelineView(story: OpenStory): TimelineView {
  const { timeline, corrections, plotPoints } = story.plan;
  const locate = locator(story.state.passages);
  const view = (entry: Entry) => nodeView(story, inFull(story, entry));
  return {
    nodes: timeline.map(view),
    corrections: corrections.map(view),
    plotPoints,
    strandedPoints: story.state.marks.plotPoints.filter(({ passage, near }) => !locate([passage], near)),
    notes: story.state.marks.notes.filter((note) => !isWaiting(note)),
    map: mapOf(story),
    opened: story.state.marks.opened.flatMap(({ passages, near }) => locate(passages, near) ?? []),
  };
}

/** An edit may be sent shortened to fit the budget. The writer must see all of it, or the next edit would lose the rest. */
function inFull(story: OpenStory, entry: Entry): TreeNode {
  const edit = story.state.marks.edits.find(({ id }) => id === entry.mark);
  const isOwnPart = edit?.own && story.plan.corrections.includes(entry);
  return edit && !isOwnPart && edit.text !== entry.text
    ? { ...entry, lines: [{ text: edit.text, passage: 0 }] }
    : entry;
}

export function childrenView(story: OpenStory, key: string, count = Infinity, path: string[] = []): NodeView[] {
  const { timeline, corrections } = story.plan;
  const node = descendants([...timeline, ...corrections]).find((each) => each.key === key && each.children.length > 0);
  const { children = [] } = node ?? {};
  const reach = children.findIndex((child) => path.includes(child.key)) + 1;
  return children.slice(0, Math.max(count, reach)).map((child) => nodeView(story, child));
}

export function passagesView(story: OpenStory, from: number, to: number): PassageView[] {
  const first = Math.max(0, from);
  return story.state.passages
    .slice(first, Math.min(to, first + MOST_PASSAGES))
    .map((_, offset) => passageView(story, first + offset));
}

function mapOf({ plan, state }: OpenStory): MapRun[] {
  const { trimmed, passages } = state;
  const stateOf = (node: TreeNode): MapRun['state'] => (node.changed ? 'changed' : node.failure ? 'failed' : node.kind);
  const runs: Omit<MapRun, 'trimmed'>[] = [
    { from: 0, to: plan.dropped, state: 'dropped', layer: 0 },
    ...plan.timeline.map((node) => ({
      from: node.from,
      to: node.to,
      state: stateOf(node),
      layer: node.layer,
      key: node.key,
    })),
    { from: Math.max(plan.covered, plan.dropped), to: passages.length, state: 'verbatim', layer: 0 },
  ];
  return runs
    .flatMap((run) => [
      { ...run, to: Math.min(run.to, trimmed), trimmed: true },
      { ...run, from: Math.max(run.from, trimmed), trimmed: false },
    ])
    .filter(({ from, to }) => from < to);
}

export function exportOf(story: OpenStory, format: ExportFormat): ExportedFile {
  const { plan, input, state, settings } = story;
  // An export is read by a story model too.
  const told = (text: string, isOwn: boolean, ...places: Parameters<typeof sourcesOf>[0]) =>
    sendable(input, 'timeline', { text, kind: isOwn ? 'edited' : 'summary', sources: sourcesOf(places) });
  // Like a subject's facts, these wait for a word. A summary of a message means nothing without it.
  const waiting = armed(state.marks).flatMap(({ text, triggers = [], always, sources }) =>
    sources ? [] : { subject: (!always && triggers[0]) || '', text },
  );
  return exportMemory(format, {
    title: nameOf(state),
    category: settings.lorebookCategory,
    entries: plan.timeline
      .map((entry) => ({
        label: chapterLabel(entry) || `Passages ${entry.from + 1}–${entry.to}`,
        text: told(joinLines(inFull(story, entry).lines ?? []), entry.kind === 'edited', entry),
      }))
      .filter(({ text }) => text),
    facts: plan.ledger.lines
      .filter((line) => !isFactBlocked(input, line))
      .map(({ subject, text }) => ({ subject: subject === STORY_SUBJECT ? '' : subject, text }))
      .concat(waiting),
    plotPoints: plan.plotPoints.flatMap(({ text, passage }) => told(text, false, passage) || []).reverse(),
    notes: [...noteTexts(state.marks), ...plan.corrections.map(({ text }) => text)],
  });
}
