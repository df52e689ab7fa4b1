import { element } from '../element';

const SHOWN_MS = 8000;

const STYLE = `
:host{all:initial!important;color-scheme:light dark!important}
aside{inset:56px 12px auto;box-sizing:border-box;width:fit-content;max-width:min(440px,100vw - 24px);margin:0 auto;
display:flex;gap:12px;align-items:center;padding:10px 14px;border:1px solid #8888;border-radius:10px;
font:14px/1.4 system-ui;color:light-dark(#28221c,#ece4d6);background:light-dark(#faf6ee,#24211e);
box-shadow:0 4px 20px #0005;overflow-wrap:anywhere}
q{display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden;opacity:.8}
button{flex:none;padding:6px 10px;border:0;background:none;font:inherit;font-weight:600;cursor:pointer;
color:light-dark(#9c332c,#ec9486)}
@media(pointer:coarse){button{min-width:44px;min-height:44px}}`;

interface Toast {
  name: string;
  message: string;
  quote?: string;
  action?: { label: string; run(): unknown };
}

let shown: HTMLElement | undefined;

/** A note under the site's top bar. It takes no focus, and goes by itself unless the writer is on it. */
export function showToast({ name, message, quote, action }: Toast): void {
  const host = document.createElement('erstwhile-toast');
  // As a popover it lies over the site's own dialogs.
  const box = element('aside', { popover: 'manual', ariaLabel: name });
  const words = element('div', { role: 'status' });
  box.append(words);
  if (action) {
    const button = element('button', { textContent: action.label });
    button.addEventListener('click', ({ isTrusted }) => {
      if (!isTrusted) return;
      host.remove();
      action.run();
    });
    box.append(button);
  }
  host.attachShadow({ mode: 'open' }).append(element('style', { textContent: STYLE }), box);
  shown?.remove();
  shown = host;
  document.documentElement.append(host);
  box.showPopover();
  // Screen readers speak what changes in a status, and not what it came with.
  setTimeout(() => words.append(message, ...(quote ? [element('q', { textContent: quote, dir: 'auto' })] : [])));

  const timer = setInterval(() => {
    // After a tap, a touch screen goes on hovering.
    if (box.matches(':focus-within') || (box.matches(':hover') && matchMedia('(hover)').matches)) return;
    clearInterval(timer);
    host.remove();
  }, SHOWN_MS);
}
