import type { Passage } from '../passage';
import { textToPassages } from './prose';
import { tidyMessage } from './tidy';

const TURN_MARK = /\{\{\[(INPUT|OUTPUT|SYSTEM)(_END)?\]\}\}/;

/** The passages of a Kobold story's text. Instruct mode marks its turns; the other modes are prose or a transcript. */
export function koboldPassages(text: string): Passage[] {
  const [opening = '', ...parts] = text.split(TURN_MARK);
  const passages = textToPassages(opening);
  for (let i = 0; i < parts.length; i += 3) {
    const [role, ended, turn] = parts.slice(i, i + 3);
    const said = tidyMessage(turn ?? '');
    if (!said || (role === 'SYSTEM' && !ended)) continue;
    passages.push({ text: said, by: role === 'INPUT' && !ended ? 'writer' : 'model' });
  }
  return passages;
}
