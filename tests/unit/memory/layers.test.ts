import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { layerCapacity, layerCounts } from '../../../lib/memory/methods/layer-counts';
import { DEFAULT_SETTINGS } from '../../../lib/memory/settings';
import { chat, message, PlannedStory } from '../../support/planned-story';

const WIDE = { method: 'layers', window: 1_000_000 };
const turns = (count, settings, capacity) => new PlannedStory(chat(count * 2, 2), { ...WIDE, ...settings }, capacity);

describe('Layers', () => {
  it('summarises the oldest three turns once more than ten are waiting', () => {
    expect(turns(10).shape).toEqual([]);
    expect(turns(11).shape).toEqual([[1, 6, 1]]);
    expect(turns(13).shape).toEqual([[1, 6, 1]]);
    expect(turns(14).shape).toHaveLength(2);
  });

  it('merges the oldest three snippets when a layer holds more than eight', () => {
    expect(turns(34).shape.map(([, , layer]) => layer)).toEqual(Array(8).fill(1));
    expect(turns(35).shape.slice(0, 2)).toEqual([
      [1, 18, 2],
      [19, 24, 1],
    ]);
  });

  it('merges a full top layer within itself, or drops its oldest if asked', () => {
    const small = { verbatimTurns: 0, turnFactor: 1, snippetsPerLayer: 3, layerFactor: 2, maxLayers: 1 };
    expect(turns(5, small).shape).toEqual([
      [1, 6, 1],
      [7, 8, 1],
      [9, 10, 1],
    ]);
    const capped = turns(5, { ...small, topLayer: 'drop' });
    expect(capped.shape).toEqual([
      [5, 6, 1],
      [7, 8, 1],
      [9, 10, 1],
    ]);
    expect(capped.plan.dropped).toBe(4);
  });

  it('moves no later boundary when turn 5 is deleted', () => {
    const story = turns(30);
    story.settle();
    expect(story.show(story.visible.toSpliced(8, 2)).settle()).toBe(1);
    expect(story.shape.slice(0, 3)).toEqual([
      [1, 6, 1],
      [7, 10, 1],
      [11, 16, 1],
    ]);
  });

  it('fills its layers as the picture beside the settings says', () => {
    const settings = fc.record({
      verbatimTurns: fc.nat(12),
      turnFactor: fc.integer({ min: 1, max: 4 }),
      snippetsPerLayer: fc.integer({ min: 1, max: 6 }),
      layerFactor: fc.integer({ min: 2, max: 4 }),
      maxLayers: fc.integer({ min: 1, max: 4 }),
      topLayer: fc.constantFrom('merge', 'drop'),
    });
    const agrees = fc.property(fc.integer({ min: 1, max: 150 }), settings, (count, chosen) => {
      const story = turns(count, chosen);
      const { snippets, verbatim } = layerCounts(count, story.settings);
      const { shape } = story;
      expect(snippets.map((_, index) => shape.filter(([, , layer]) => layer === index + 1).length)).toEqual(snippets);
      expect(count - story.plan.covered / 2).toBe(verbatim);
    });
    fc.assert(agrees, { seed: 4, numRuns: 60 });
    expect(layerCapacity(DEFAULT_SETTINGS)).toMatchObject({ turns: 10 + 8 * (3 + 9 + 27), tokens: 1440 });
  });
});

describe('plot points', () => {
  const SITE = { promptTokens: 90_000, storyTokens: 90_000, placesAtDepth: true };

  /** Five points, of which the oldest has no slot left. Point 1 is the newest. */
  function withPoints(plotPointSlots, capacity) {
    const story = turns(30, { plotPointSlots }, capacity);
    for (const k of [5, 4, 3, 2, 1]) story.act({ type: 'add-plot-point', passage: 10 - k, text: `point ${k}` });
    return story;
  }

  function promptOrder(story, lastTurns) {
    const { placed } = story.compose().memory;
    return Array.from({ length: lastTurns }, (_, n) => lastTurns - n).flatMap((turn) => [
      ...placed.filter(({ depth }) => depth === turn * 2).map(({ text }) => text.match(/point \d/)[0]),
      `turn ${turn}`,
    ]);
  }

  it('places 1,1,2,5 among the newest turns', () => {
    expect(promptOrder(withPoints([1, 1, 2, 5], SITE), 5).join(', ')).toBe(
      'point 4, turn 5, turn 4, turn 3, point 3, turn 2, point 2, point 1, turn 1',
    );
  });

  it('places 8,8,8,8 before the last eight turns', () => {
    expect(
      promptOrder(withPoints([8, 8, 8, 8], SITE), 9)
        .slice(0, 6)
        .join(', '),
    ).toBe('turn 9, point 4, point 3, point 2, point 1, turn 8');
  });

  it('does not count an input that waits for its reply as a turn', () => {
    const story = withPoints([1], SITE);
    expect(story.show([...story.visible, message(60)]).compose().memory.placed[0].depth).toBe(3);
  });

  it('follows the timeline where the site cannot place at depth', () => {
    expect(withPoints([1, 1, 2, 5]).compose().memory.stable).toMatch(
      /\.\n\n\[Turning points\]\npoint 5\npoint 4\npoint 3\npoint 2\npoint 1$/,
    );
  });

  it('lists what the model found, until its text is gone or the writer removes it', () => {
    const story = turns(14);
    story.answer = ({ from }) => ({
      lines: [{ text: 'It rained.', passage: 0 }],
      turningPoint: { text: `Turn at ${from}.`, passage: 1 },
    });
    expect(story.settle()).toBe(2);
    expect(story.plan.plotPoints).toEqual([
      { text: 'Turn at 6.', passage: 7 },
      { text: 'Turn at 0.', passage: 1 },
    ]);
    story.act({ type: 'remove-plot-point', text: 'Turn at 0.' }).show(story.visible.with(7, message(501)));
    expect(story.plan.plotPoints).toEqual([]);
  });
});
