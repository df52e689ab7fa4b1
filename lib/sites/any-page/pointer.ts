import { element } from '../element';
import type { PointerWords } from './pointer-words';

export interface Pointed {
  story: Element;
  field?: HTMLTextAreaElement;
}

const STYLE = `
:host{all:initial!important;color-scheme:light dark!important}
div{position:fixed;z-index:2147483647;box-sizing:border-box}
.outline{pointer-events:none;border:2px solid #9c332c;border-radius:4px;background:#9c332c1f}
.bar{inset:12px 12px auto;width:fit-content;margin:auto;display:flex;gap:12px;align-items:center;padding:10px 16px;
border-radius:10px;font:14px/1.4 system-ui;color:CanvasText;background:Canvas;border:1px solid #8888;
box-shadow:0 4px 20px #0005}
button{font:inherit;padding:4px 10px;white-space:nowrap}`;

/** People point at a paragraph or a message and mean the list that it is in. */
function storyAround(target: Element): Element {
  const editor = target.closest('textarea,[contenteditable=""],[contenteditable=true]');
  if (editor) return editor;
  const size = (node: Element) => node.textContent?.length ?? 0;
  let list = target;
  for (let node: Element | null = target; node && node !== document.body; node = node.parentElement) {
    const rows = [...node.children].filter((row) => !getComputedStyle(row).display.startsWith('inline') && size(row));
    const kind = rows[rows.length >> 1]?.localName;
    const alike = rows.filter((row) => row.localName === kind);
    // A list has several rows of one kind, and none of them is most of it.
    if (alike.length > 2 && alike.every((row) => size(row) * 2 < size(node))) list = node;
  }
  return list;
}

/** Asks the writer to point at the story, then at a memory field. Nothing, if they cancel. */
export function askToPoint(stop: AbortSignal, words: PointerWords): Promise<Pointed | undefined> {
  const done = new AbortController();
  const listening = { capture: true, signal: done.signal };
  const returnTo = document.activeElement;

  const shell = element('div', {});
  const outline = element('div', { className: 'outline', hidden: true });
  const bar = element('div', { className: 'bar', role: 'dialog', ariaLabel: words.name });
  const status = element('span', { role: 'status', textContent: words.story });
  const none = element('button', { textContent: words.none, hidden: true });
  const cancel = element('button', { textContent: words.cancel });
  bar.append(element('b', { textContent: words.name }), status, none, cancel);
  const root = shell.attachShadow({ mode: 'open' });
  // A page's content security policy can forbid a style element, but not a constructed sheet.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  root.append(outline, bar);
  document.documentElement.append(shell);

  let story: Element | undefined;
  let under: Element | undefined;
  /** What a click would take, then what it took before each ↑. */
  let choices: Element[] = [];

  function draw(): void {
    const box = choices[0]?.getBoundingClientRect();
    outline.hidden = !box;
    if (box) outline.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
  }

  function aim({ target }: Event): void {
    if (!(target instanceof Element) || target === shell || target === under) return;
    under = target;
    choices = story ? [target] : [...new Set([storyAround(target), target])];
    draw();
  }

  return new Promise((resolve) => {
    function finish(pointed?: Pointed): void {
      done.abort();
      shell.remove();
      if (returnTo instanceof HTMLElement) returnTo.focus();
      resolve(pointed);
    }

    function take(): void {
      const [chosen] = choices;
      if (!chosen) return;
      if (!story) {
        story = chosen;
        status.textContent = words.field;
        none.hidden = false;
        none.onclick = () => finish({ story: chosen });
      } else if (chosen instanceof HTMLTextAreaElement && chosen !== story) finish({ story, field: chosen });
      else status.textContent = words.notAField;
    }

    function press(event: KeyboardEvent): void {
      const wider = choices[0]?.parentElement;
      if (event.key === 'Escape') finish();
      else if (event.key === 'Enter' && event.target !== shell) take();
      else if (event.key === 'ArrowUp' && wider) choices.unshift(wider);
      else if (event.key === 'ArrowDown' && choices.length > 1) choices.shift();
      else return;
      swallow(event);
      draw();
    }

    function point(event: Event): void {
      if (event.target === shell) return;
      swallow(event);
      aim(event);
      if (event.type === 'click') take();
    }

    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      window.addEventListener(type, point, listening);
    }
    for (const type of ['pointermove', 'focusin']) window.addEventListener(type, aim, listening);
    window.addEventListener('keydown', press, listening);
    window.addEventListener('scroll', draw, listening);
    stop.addEventListener('abort', () => finish(), listening);
    cancel.onclick = () => finish();
  });
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
