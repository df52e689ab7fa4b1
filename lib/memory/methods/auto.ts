import { SUMMARY_TOKENS, USUAL_SPAN } from '../../summarize/portion';
import { mergeToFit } from '../merging';
import type { MethodRule } from '../planner';
import { type Stretch, staysDraft, type TreeNode, tokensOf } from '../tree';
import { cutBySize } from './cut-by-size';

const GROUP_SIZE = 4;

/** A timeline a little over its share is shortened by a sentence, since a merge would cost far more detail. */
const SLACK = 1.15;

/**
 * Where facts carry the memory. A span's size is fixed, so that its prompt does not depend on the budget. The timeline
 * is shortened by up to half before it is merged, or most spans would bring a merge that the next made needless.
 */
const WITH_FACTS = { spanTokens: 80, mergeShare: 0.05, leastMerge: 60, slack: 2 };

const clamp = (value: number, least: number, most: number) => Math.round(Math.min(Math.max(value, least), most));

/** Covers what has left the window, in chapters or runs of turns, merged by budget. */
export const auto: MethodRule = {
  cut: (outline, gap, window) =>
    cutBySize(outline, gap, {
      ...(window?.span ?? USUAL_SPAN),
      chapters: outline.chapterStarts,
      windowStart: window?.start,
    }),
  share: () => 0.5,
  yieldsRoom: true,
  stretchesDrafts: true,
  followsWindow: true,
  findsPlotPoints: true,

  arrange(planner, room) {
    const { outline, window, settings, shares } = planner;
    const usual = clamp(room / 8, 40, SUMMARY_TOKENS.usual);
    // A short story has room to spare, so its summaries are longer.
    const tokensFor = (span: Stretch) =>
      settings.facts
        ? WITH_FACTS.spanTokens
        : clamp((room * outline.tokens(span)) / outline.tokens(planner.whole), usual, SUMMARY_TOKENS.most);
    const row = planner.row((within) =>
      planner.spans(within, 'auto').map((span) => planner.leaf(span, { rule: 'auto', tokens: tokensFor(span) })),
    );

    function timelineOf(nodes: TreeNode[]): TreeNode[] {
      const last = nodes.at(-1);
      const growing = last && staysDraft(last) ? [last] : [];
      const settled = nodes.slice(0, nodes.length - growing.length);
      if (shares.leansOnFacts) {
        const tokens = clamp(window.budget * WITH_FACTS.mergeShare, WITH_FACTS.leastMerge, SUMMARY_TOKENS.usual);
        const limit = room * WITH_FACTS.slack;
        const merging = { rule: 'auto merge', tokens, size: GROUP_SIZE, limit, byCount: true };
        return [...mergeToFit(planner, settled, merging), ...growing];
      }
      const limit = room * SLACK - growing.length * usual;
      const merged = (tokens: number) =>
        mergeToFit(planner, settled, { rule: 'auto merge', tokens, size: GROUP_SIZE, limit });
      const timeline = merged(usual);
      const spare = room - tokensOf([...timeline, ...growing]);
      const unwritten = timeline.filter(({ children, lines, mark }) => children.length > 0 && !lines && !mark).length;
      // Merging long summaries, as after the budget is lowered, frees more room than was needed. Recall can use it.
      if (settings.recall || unwritten === 0 || spare <= room / 4) return [...timeline, ...growing];
      // A merge that took all of that room would have to be merged again with every new span.
      return [...merged(clamp(usual + spare / unwritten, usual, SUMMARY_TOKENS.most)), ...growing];
    }

    const covered = row.filter(({ from }) => from < window.start);
    const horizon = window.startAfter(window.span.tokens);
    const soon = row.filter((node) => node.from < horizon && !staysDraft(node));
    return { timeline: timelineOf(covered), ahead: soon.length > covered.length ? timelineOf(soon) : [] };
  },
};
