import { nextTask } from '../page/next-task';

const TASK_MS = 8;
/** A tab in the background draws no frames. */
const FRAME_MS = 100;

interface Row {
  /** As it was last laid out, and its `textContent` then. */
  text: string;
  content: string;
  /** `restyled` may have hidden or shown some of it. */
  since?: 'restyled' | 'changed';
}

/** Once the page has laid itself out, so that we do not make it. */
const afterFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, FRAME_MS);
  }).then(nextTask);

/**
 * The text of the element that the writer pointed at. Only the layout says where a paragraph ends and what is hidden,
 * and asking it about a whole novel holds up the page. So each row of the story is asked about once, and again when it
 * changes.
 */
export class Rows {
  private rows = new WeakMap<Node, Row>();
  private readonly observer = new MutationObserver((records) => this.note(records));
  /** The element whose children are the rows. Without one, the whole story is one row. */
  private list: Element | undefined;
  /** Rows as they were last laid out, for a page that draws them all afresh for each turn. */
  private laidOut: Row[] = [];
  private texts: readonly string[] | undefined;
  private changes = 0;
  private element: HTMLElement | undefined;

  /**
   * At once, and with no layout unless old text has changed. New text may come with its paragraphs run together.
   * The same array while nothing changes.
   */
  rough(element: HTMLElement): readonly string[] {
    if (element !== this.element) this.follow(element);
    this.note(this.observer.takeRecords());
    if (this.texts) return this.texts;
    if (this.list && !element.contains(this.list)) this.list = listIn(element);
    let byContent: Map<string, string> | undefined;
    const textOf = (child: Element) => {
      const row = this.rows.get(child);
      if (row && row.since !== 'changed') return row.text;
      const content = child.textContent ?? '';
      if (row) return content.startsWith(row.content) ? row.text + content.slice(row.content.length) : shownIn(child);
      byContent ??= new Map(this.laidOut.map((old) => [old.content, old.text]));
      return byContent.get(content) ?? content;
    };
    this.texts = linesOf(this.rowsIn(element).map(textOf));
    return this.texts;
  }

  /** Nothing while the story is out of sight, when it would give its text with no line breaks. */
  async exact(): Promise<readonly string[] | undefined> {
    await afterFrame();
    const { element, list } = this;
    if (!element?.checkVisibility()) return undefined;
    this.note(this.observer.takeRecords());
    this.list = listIn(element);
    if (list !== this.list) this.texts = undefined;
    const { changes } = this;
    const laidOut: Row[] = [];
    let until = performance.now() + TASK_MS;
    for (const child of this.rowsIn(element)) {
      let row = this.rows.get(child);
      if (!row || row.since) {
        if (performance.now() > until) {
          await nextTask();
          until = performance.now() + TASK_MS;
        }
        row = { text: shownIn(child), content: child.textContent ?? '' };
        this.rows.set(child, row);
        this.texts = undefined;
      }
      laidOut.push(row);
    }
    this.laidOut = laidOut;
    const exact = () => linesOf(laidOut.map(({ text }) => text));
    if (changes !== this.changes) return exact();
    this.texts ??= exact();
    return this.texts;
  }

  close(): void {
    this.observer.disconnect();
  }

  private follow(element: HTMLElement): void {
    this.close();
    this.element = element;
    this.changes++;
    this.rows = new WeakMap();
    this.texts = undefined;
    const attributeFilter = ['class', 'style', 'hidden', 'open'];
    this.observer.observe(element, { subtree: true, childList: true, characterData: true, attributeFilter });
  }

  private rowsIn(element: Element): Element[] {
    return this.list ? [...this.list.children] : [element];
  }

  private note(records: MutationRecord[]): void {
    for (const { type, target, removedNodes } of records) {
      this.changes++;
      this.texts = undefined;
      const mark = (node: Node) => {
        const row = this.rows.get(node);
        if (row && row.since !== 'changed') row.since = type === 'attributes' ? 'restyled' : 'changed';
      };
      for (let node: Node | null = target; node; node = node.parentNode) mark(node);
      removedNodes.forEach(mark);
    }
  }
}

function linesOf(texts: readonly string[]): string[] {
  // Many times quicker than `flatMap`, and this runs for each key.
  const lines: string[] = [];
  for (const text of texts) {
    if (text.includes('\n')) for (const line of text.split('\n')) lines.push(line);
    else lines.push(text);
  }
  return lines;
}

const displayOf = (element: Element) => getComputedStyle(element).display;

function shownIn(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: only the layout says where a paragraph ends
  return element instanceof HTMLElement && displayOf(element) !== 'none' ? element.innerText : '';
}

/** The outermost element that holds nothing but blocks, several of them. */
function listIn(element: Element): Element | undefined {
  const { childNodes, firstElementChild: first, lastElementChild: last } = element;
  const hasText = [...childNodes].some((node) => node instanceof Text && node.data.trim());
  if (!first || !last || hasText || [first, last].some((row) => displayOf(row).startsWith('inline'))) return undefined;
  return first === last ? listIn(first) : element;
}
