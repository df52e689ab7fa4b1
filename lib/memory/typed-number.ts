/** A whole number's thousands may be set off in any country's way: 3,000, 3.000, 3 000 or 3'000. */
const GROUPED = /^[1-9]\d{0,2}([,.\s'’])\d{3}(?:\1\d{3})*$/;

/** A number as it is typed, or NaN. One that need not be whole may have a decimal comma. */
export function typedNumber(typed: string, { whole = true } = {}): number {
  const text = typed.normalize('NFKC').trim();
  if (text === '') return Number.NaN;
  if (!whole) return Number(text.replace(',', '.'));
  return Number(GROUPED.test(text) ? text.replace(/\D/g, '') : text);
}
