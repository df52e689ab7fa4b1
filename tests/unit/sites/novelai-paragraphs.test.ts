import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Told } from '../../../lib/sites/novelai/companion/story';
import { Paragraphs } from '../../../lib/sites/novelai/paragraphs';

const paragraph = (id: number, text = `Paragraph ${id}.`) => ({ id, text });
const storyOf = (length: number) => Array.from({ length }, (_, id) => paragraph(id));
const midway = (paragraphs) => ({ paragraphs, startInSight: false, endInSight: false });

describe("NovelAI's paragraphs", () => {
  it('are always an unbroken run to the end, however the writer scrolls and edits', () => {
    const step = fc.tuple(fc.constantFrom('scroll', 'edit', 'delete', 'insert'), fc.integer({ min: -7, max: 7 }));
    fc.assert(
      fc.property(fc.array(step, { maxLength: 60 }), (steps) => {
        const story = storyOf(80);
        const seen = new Paragraphs();
        let from = 70;
        let ids = 100;
        for (const [kind, by] of [['scroll', 0], ...steps]) {
          const at = from + 1 + Math.abs(by);
          if (kind === 'edit') story[at] = paragraph(story[at].id, `Edit ${ids++}.`);
          if (kind === 'delete') story.splice(at, 1);
          if (kind === 'insert') story.splice(at, 0, paragraph(ids++));
          from = Math.max(0, Math.min(story.length - 10, from + (kind === 'scroll' ? by : 0)));
          seen.follow(midway(story.slice(from, from + 10)), true);
          expect(seen.texts).toEqual(story.slice(-seen.texts.length).map(({ text }) => text));
        }
      }),
      { seed: 5 },
    );
  });

  it('lose at once what goes from an end in sight, and what lay beyond it once that end has stayed there', () => {
    const seen = new Paragraphs();
    seen.follow(midway(storyOf(10)), false);
    seen.follow(midway(storyOf(8)), false);
    expect(seen.texts).toHaveLength(10);
    const undone = { ...midway(storyOf(6)), endInSight: true };
    seen.follow(undone, false);
    expect(seen.texts).toEqual([0, 1, 2, 3, 4, 5, 8, 9].map((id) => paragraph(id).text));
    seen.follow(undone, true);
    expect(seen.texts).toHaveLength(6);
  });

  it('are not emptied by an editor that has gone blank', () => {
    const seen = new Paragraphs();
    seen.follow(midway(storyOf(10)), true);
    expect(seen.follow({ paragraphs: [paragraph(undefined, '')], startInSight: true, endInSight: true }, true)).toBe(
      false,
    );
    expect(seen.texts).toHaveLength(10);
  });

  it('are whole from the first key pressed in a new story', () => {
    const seen = new Paragraphs();
    seen.follow({ paragraphs: [paragraph(1, 'T')], startInSight: true, endInSight: true }, false);
    expect(seen.whole).toBe(true);
  });
});

describe('the companion', () => {
  it('tells any change to a story, in as many parts as it takes', async () => {
    const story = fc.array(fc.constantFrom('a', 'b', 'c'.repeat(60_000)), { maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(fc.array(story), async (stories) => {
        let now = [];
        const told = new Told({ document: { scan: async () => now.map((text) => ({ section: { text } })) } });
        const copy = [];
        let version = 0;
        for (now of stories) {
          for (let change = await told.change(version, true); change; change = await told.change(version, false)) {
            copy.splice(change.at, change.remove ?? copy.length, ...change.insert);
            version = change.version;
          }
          expect(copy).toEqual(now);
        }
      }),
      { seed: 5 },
    );
  });
});
