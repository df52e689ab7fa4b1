import { browser } from 'wxt/browser';
import { type Excerpt, LONGEST_CONTEXT } from '../../protocol/remember';

/** It is sent to the frame as source, so it can use nothing from outside itself. */
function selectionHere(longestContext: number) {
  const box = document.activeElement;
  const isFocused = document.hasFocus() && !(box instanceof HTMLIFrameElement);
  if (box instanceof HTMLTextAreaElement && box.selectionEnd > box.selectionStart) {
    return { text: box.value.slice(box.selectionStart, box.selectionEnd), isFocused };
  }
  const selection = getSelection();
  const start = selection?.rangeCount ? selection.getRangeAt(0).startContainer : undefined;
  const block = (start instanceof Element ? start : start?.parentElement)?.closest('p,li,div');
  return { text: selection?.toString() ?? '', within: block?.textContent?.slice(0, longestContext), isFocused };
}

/** What is selected in a tab. `selected` is the browser's own word for it, which also covers frames closed to us. */
export async function readSelection(tabId: number, selected?: string): Promise<Excerpt> {
  const frames = await browser.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: selectionHere, args: [LONGEST_CONTEXT] })
    .catch(() => []);
  const found = frames.flatMap(({ result }) => (result?.text.trim() ? [result] : []));
  if (selected === undefined) return found.find(({ isFocused }) => isFocused) ?? found[0] ?? { text: '' };
  const unspaced = (text: string) => text.replace(/\s/g, '');
  return found.find(({ text }) => unspaced(text) === unspaced(selected)) ?? { text: selected };
}
