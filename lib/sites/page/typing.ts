/** Soon enough that the last words are seldom missing from a turn that is sent at once. */
const EVERY_MS = 250;
/** Only the end of a turn is embedded. */
const LONGEST = 1000;

/**
 * Tells what the writer is typing, while they type, so that its meaning is known by the time that they send it.
 * One-line fields hold names, searches, passwords and keys, never a turn, and are not read.
 */
export function watchTyping(tell: (text: string) => void, signal: AbortSignal): void {
  let field: EventTarget | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function read() {
    const text = field && textOf(field).slice(-LONGEST).trim();
    timer = field && setTimeout(read, EVERY_MS);
    field = undefined;
    if (text) tell(text);
  }
  const onInput = (event: Event) => {
    [field] = event.composedPath();
    if (timer === undefined) timer = setTimeout(read);
  };
  window.addEventListener('input', onInput, { capture: true, passive: true, signal });
}

/** An editor may hold a whole story, so only the text around the caret is taken. */
function textOf(field: EventTarget): string {
  if (field instanceof HTMLTextAreaElement) return field.value;
  return field instanceof HTMLElement && field.isContentEditable ? (getSelection()?.focusNode?.nodeValue ?? '') : '';
}
