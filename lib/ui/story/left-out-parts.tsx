import { i18n } from '#i18n';
import type { PassageView } from '../../protocol/views';
import { Button } from '../base/button';
import { Fold } from '../base/fold';
import layout from '../base/layout.module.css';
import { act } from '../use-view';
import styles from './left-out.module.css';

type Part = PassageView['leftOut'][number];

const LONGEST_SHOWN = 2000;

/** What cleaning took out of one passage, and the way to overrule it. */
export function LeftOutParts({ story, parts, startsOpen }: { story: string; parts: Part[]; startsOpen?: boolean }) {
  const count = parts.filter(({ mark }) => !mark).length;
  const title = count > 0 ? i18n.t('leftOut.summary', count) : i18n.t('leftOut.allBack');
  return (
    <div class={styles.parts}>
      <Fold title={title} startsOpen={startsOpen}>
        <ul class={layout.tight}>
          {parts.map(({ text, reason, mark }) => (
            <li key={text} class={styles.part}>
              <div class={layout.spread}>
                <small>{[reasonLabel(reason), ...(mark ? [i18n.t('leftOut.isBack')] : [])].join(' · ')}</small>
                <Button
                  look="quiet"
                  onClick={() => act(story, mark ? { type: 'remove-mark', id: mark } : { type: 'bring-back', text })}
                >
                  {mark ? i18n.t('leftOut.leaveOut') : i18n.t('leftOut.bringBack')}
                </Button>
              </div>
              <p dir="auto">{text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text}</p>
            </li>
          ))}
        </ul>
      </Fold>
    </div>
  );
}

const reasonLabel = (reason: Part['reason']) =>
  i18n.t(`leftOut.reason.${reason === 'out-of-character' ? 'outOfCharacter' : reason}`);
