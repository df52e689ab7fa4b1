import type { Adapter } from '../adapter';
import { followText, paragraphsOf } from '../field/follow-text';

/** The editor is CodeMirror, which draws only the lines in view but has the whole text as its `value`. */
function story(): string | undefined {
  const editor = document.getElementById('storySoFarEl');
  return editor && 'value' in editor && typeof editor.value === 'string' ? editor.value : undefined;
}

function overview(): HTMLTextAreaElement | undefined {
  const box = document.getElementById('storyOverviewEl');
  return box instanceof HTMLTextAreaElement ? box : undefined;
}

/** It starts in every frame of every generator, and says nothing in those that hold no story. */
const perchance: Adapter = (host) => {
  const split = paragraphsOf();
  return followText(host, {
    promptTokens: 6000,
    paragraphs() {
      const text = story();
      return text === undefined ? undefined : split(text);
    },
    expected: () => overview() !== undefined,
    title: () =>
      story()
        ?.trimStart()
        .slice(0, 60)
        .split(/[\n.!?]/)[0] || 'Perchance',
    skips: (paragraph) => paragraph.trimStart().startsWith('SUMMARY^'),
    field: { name: 'Story overview', find: overview },
  });
};

export default perchance;
