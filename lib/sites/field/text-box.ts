import type { Field } from './block-keeper';

export type TextBox = HTMLTextAreaElement | HTMLInputElement;

export const hasCaret = (element: Element | null | undefined): boolean =>
  element === document.activeElement && document.hasFocus();

/** Changes a box as typing would. React shadows `value` to notice changes, so the browser's own setter is used. */
export function fill(box: TextBox, value: string): void {
  const { selectionStart, selectionEnd, scrollTop } = box;
  Reflect.set(Object.getPrototypeOf(box), 'value', value, box);
  if (box === document.activeElement) box.setSelectionRange(selectionStart, selectionEnd);
  // Setting it lays the page out.
  if (scrollTop > 0) box.scrollTop = scrollTop;
  for (const type of ['input', 'change']) box.dispatchEvent(new Event(type, { bubbles: true }));
}

/** A box on the page, looked up each time, since pages replace their elements. */
export function boxField(find: () => TextBox | undefined): Field {
  return {
    read: () => find()?.value,
    inUse: () => hasCaret(find()),
    write(value, earlier) {
      const box = find();
      if (box?.value !== earlier) return false;
      fill(box, value);
      return true;
    },
  };
}
