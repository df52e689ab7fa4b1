import { render } from '../../lib/memory/render';

/** A memory with its texts beside its sections. */
export const withTexts = (memory) => ({ ...memory, ...render(memory) });

/** A memory of one stable section. */
export const memoryOfClaims = (heading, ...claims) => ({
  sections: [{ name: 'timeline', heading, isStable: true, items: [{ claims }] }],
  omit: 0,
});

/** A memory that renders as these texts, though with no heading. */
export function memoryOf(stable, { recalled = '', placed = [], omit = 0 } = {}) {
  const item = (text, depth?) => ({ claims: [{ text, kind: 'summary', sources: [] }], depth });
  const sections = [
    { heading: '', isStable: true, items: stable ? [item(stable)] : [] },
    { heading: '', isStable: true, items: placed.map(({ text, depth }) => item(text, depth)) },
    { heading: '', isStable: false, items: recalled ? [item(recalled)] : [] },
  ];
  return withTexts({ sections, omit });
}
