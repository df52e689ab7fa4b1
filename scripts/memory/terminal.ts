/** Story text stays text: a control character in it could otherwise drive the terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** One line on standard error. */
export function say(line: string): void {
  console.error(printable(line).replace(/\s*\n\s*/g, ' '));
}

const PROGRESS_EVERY_MS = 10_000;

/** Tells now and then how much of some long work is left. Short work stays silent. */
export function progress(work: string): (left: number) => void {
  let saidAt = Date.now();
  return (left) => {
    if (Date.now() < saidAt + PROGRESS_EVERY_MS) return;
    saidAt = Date.now();
    say(`${work}: ${left} excerpts to go.`);
  };
}
