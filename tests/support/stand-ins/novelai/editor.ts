import { Schema } from 'prosemirror-model';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';

const LOADED = 60;
const STEP = 40;
const NEAR_PX = 100;

const schema = new Schema({
  nodes: {
    doc: { content: 'paragraph+' },
    paragraph: {
      content: 'text*',
      attrs: { id: { default: null } },
      toDOM: () => ['p', { class: 'paragraph' }, 0],
      parseDOM: [{ tag: 'p' }],
    },
    text: {},
  },
});

let ids = 2 ** 50;
export const section = (text) => ({ id: ++ids, text });

/** A real ProseMirror that holds only the paragraphs near the view, and loads more as the writer scrolls. */
export function mountEditor(scroller, onEdit) {
  let sections = [];
  let from = 0;
  let to = 0;

  const view = new EditorView(scroller, {
    state: EditorState.create({ schema }),
    dispatchTransaction(transaction) {
      view.updateState(view.state.apply(transaction));
      if (!transaction.docChanged) return;
      const loaded = view.state.doc.children.map(({ attrs, textContent }) => ({ id: attrs.id, text: textContent }));
      sections = sections.toSpliced(from, to - from, ...loaded);
      to = from + loaded.length;
      onEdit(sections);
    },
  });

  function load(start) {
    from = Math.max(0, Math.min(start, sections.length - LOADED));
    to = Math.min(sections.length, from + LOADED);
    const paragraphs = sections
      .slice(from, to)
      .map(({ id, text }) => schema.node('paragraph', { id }, text ? schema.text(text) : []));
    view.updateState(
      EditorState.create({ schema, doc: paragraphs.length ? schema.node('doc', {}, paragraphs) : null }),
    );
  }

  /** Loads more, and keeps what is in view where it is. */
  function shift(by) {
    const anchor = by < 0 ? from : to - 1;
    const top = () => view.dom.children[anchor - from].getBoundingClientRect().top;
    const before = top();
    load(from + by);
    scroller.scrollTop += top() - before;
  }

  scroller.addEventListener('scroll', () => {
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    if (scroller.scrollTop < NEAR_PX && from > 0) shift(-STEP);
    else if (below < NEAR_PX && to < sections.length) shift(STEP);
  });

  return {
    /** Shows these sections at their end. */
    show(all) {
      sections = all;
      load(sections.length);
      scroller.scrollTop = scroller.scrollHeight;
    },
    /** Scrolls as fast as the screen is drawn. */
    async scrollTo(index) {
      while (index < from || index >= to) {
        scroller.scrollTop = index < from ? 0 : scroller.scrollHeight;
        await new Promise(requestAnimationFrame);
      }
      view.dom.children[index - from].scrollIntoView({ block: 'center' });
    },
    /** With no text, the paragraph goes. */
    rewrite(index, text) {
      const { doc, tr } = view.state;
      const start = doc.resolve(0).posAtIndex(index - from);
      const end = start + doc.child(index - from).nodeSize;
      view.dispatch(text ? tr.insertText(text, start + 1, end - 1) : tr.delete(start, end));
    },
  };
}
