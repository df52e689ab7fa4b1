/** Story text stays text: a control character in it could otherwise drive the terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** One line on standard error. */
export function say(line: string): void {
  console.error(printable(line).replace(/\s*\n\s*/g, ' '));
}
