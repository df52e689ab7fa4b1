/** Where things are on NovelAI's page. */
import type { Loaded } from './paragraphs';

/** As much of a ProseMirror node as is needed. */
export interface EditorDocument {
  forEach(each: (paragraph: { attrs: { id?: unknown }; textContent: string }) => void): void;
}

const EDGE_PX = 40;

export const openStory = (): string | undefined =>
  (location.pathname === '/stories' && new URLSearchParams(location.search).get('id')) || undefined;

export const storyTitle = (): string => document.title.replace(/ - NovelAI$/, '');

const editorElement = () =>
  document.querySelector<Element & { pmViewDesc?: { node?: EditorDocument } }>('.conversation-main .ProseMirror');

/** The paragraphs that are loaded. Any change to them makes a new document. */
export const editorDocument = (): EditorDocument | undefined => editorElement()?.pmViewDesc?.node;

export function loadedIn(doc: EditorDocument): Loaded {
  const paragraphs: Loaded['paragraphs'] = [];
  doc.forEach(({ attrs, textContent }) => {
    paragraphs.push({ id: attrs.id ?? undefined, text: textContent });
  });
  const editor = editorElement();
  const view = editor?.closest('.conversation-main')?.getBoundingClientRect();
  const first = editor?.firstElementChild?.getBoundingClientRect();
  const last = editor?.lastElementChild?.getBoundingClientRect();
  return {
    paragraphs,
    startInSight: Boolean(view?.height && first && first.top > view.top - EDGE_PX),
    endInSight: Boolean(view?.height && last && last.bottom < view.bottom + EDGE_PX),
  };
}

/** Memory has no id, and is there only while the sidebar's Story tab is. */
export function memoryBox(): HTMLTextAreaElement | undefined {
  const sidebar = document.querySelector('.infobar');
  const path = './/*[not(self::textarea)][text()="Memory"]';
  let around = sidebar && document.evaluate(path, sidebar, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  for (let steps = 0; around instanceof Element && steps <= 5; steps++, around = around.parentElement) {
    const boxes = around.querySelectorAll('textarea');
    // Having climbed as far as Author's Note, we cannot tell which box is which.
    if (boxes.length > 0) return boxes.length === 1 ? boxes[0] : undefined;
  }
  return undefined;
}
