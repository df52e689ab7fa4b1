import { paragraphsToPassages, tidy } from './prose';
import type { Saved } from './saved';
import { splitTitlePage } from './title-page';
import { unwrap } from './unwrap';

/** A .txt or .md file. */
export function readPlainText(text: string): Saved {
  const { title, body } = splitTitlePage(unwrap(text).map(tidy));
  return { title, passages: paragraphsToPassages(body) };
}
