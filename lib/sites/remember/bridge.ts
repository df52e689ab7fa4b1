import { i18n } from '#i18n';
import { send } from '../../platform/messaging';
import { remote } from '../../platform/rpc';
import type { Confirmation, PageRemembering } from '../../protocol/remember';
import { factSettled, factWanted, wordsGiven, wordsWanted } from './channel';
import { showToast } from './toast';
import { rememberWords } from './words';

const background = remote<PageRemembering>(async (call) => {
  const answer = await send('remember', call);
  return answer && 'value' in answer ? answer : { value: { message: i18n.t('error.extension.restarting') } };
});

export function confirm({ message, fact, undo }: Confirmation): void {
  if (window !== window.top) return;
  const action = undo && { label: i18n.t('remember.undo'), run: () => background.undo(undo).then(confirm) };
  showToast({ name: i18n.t('name'), message, quote: fact, action });
}

/** Serves the controls that an adapter adds to its site, while `isServed`. Whatever they add, the writer is told. */
export function serveControls(isServed: () => boolean): void {
  const giveWords = () => isServed() && wordsGiven.post(rememberWords());
  wordsWanted.listen(giveWords);
  factWanted.listen((excerpt) => {
    if (!isServed()) return false;
    void background.add(excerpt).then((confirmation) => {
      confirm(confirmation);
      factSettled.post(null);
    });
    return true;
  });
  giveWords();
}
