import type { PageExcerpt } from '../../protocol/remember';
import { channel } from '../page/channel';
import type { RememberWords } from './words';

/** Between the controls that we add to a site and the bridge. The page learns nothing of the story's facts. */
export const wordsWanted = channel<null>('erstwhile:remember-words-wanted');
export const wordsGiven = channel<RememberWords>('erstwhile:remember-words');
export const factWanted = channel<PageExcerpt>('erstwhile:remember');
export const factSettled = channel<null>('erstwhile:remember-settled');
