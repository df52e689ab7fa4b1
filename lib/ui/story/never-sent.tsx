import { Ban } from 'lucide-preact';
import { i18n } from '#i18n';
import type { SentLine } from '../../memory/blocked/action';
import { ask } from '../../protocol/requests';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { Fold } from '../base/fold';
import { formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { act, useView } from '../use-view';
import styles from './never-sent.module.css';

/** How much of an item names its button for a screen reader. */
const NAME_LENGTH = 80;

/** Asks which of an item's lines are not true. */
export function NotTrue({ story, lines }: { story: string; lines: readonly SentLine[] }) {
  // Fields are named by their words, since the memory may change while the dialog is open.
  const distinct = [...new Map(lines.map((line) => [line.text, line])).values()];
  const isAlone = distinct.length === 1;
  return (
    <span class={styles.end}>
      <DialogButton
        look="quiet"
        icon={Ban}
        text={i18n.t('blocked.action')}
        label={i18n.t('blocked.actionNamed', { name: lines[0]?.text.slice(0, NAME_LENGTH) ?? '' })}
        title={i18n.t('blocked.question')}
        confirm={i18n.t('blocked.confirm')}
        onConfirm={(typed) => act(story, { type: 'block', lines: distinct.filter(({ text }) => typed(text)) })}
      >
        <fieldset class={styles.choices}>
          <legend class={isAlone ? layout.unseen : undefined}>{i18n.t('blocked.which')}</legend>
          {distinct.map(({ text }) => (
            <label key={text}>
              <input type="checkbox" name={text} defaultChecked={isAlone} />
              <span class={layout.prose} dir="auto">
                {text}
              </span>
            </label>
          ))}
        </fieldset>
        <small>{i18n.t('blocked.about')}</small>
      </DialogButton>
    </span>
  );
}

/** All that the writer has called untrue, newest first. Absent while there is none. */
export function NeverSent({ story }: { story: string }) {
  const blocked = useView(() => ask('blocked', { story }), [], story);
  if (!blocked?.length) return null;
  return (
    <Fold title={i18n.t('blocked.title')} aside={formatNumber(blocked.length)}>
      <small>{i18n.t('blocked.listAbout')}</small>
      <ul class={layout.tight} aria-label={i18n.t('blocked.title')}>
        {blocked.toReversed().map(({ id, text }) => (
          <li key={id} class={layout.inline}>
            <p class={layout.prose} dir="auto">
              {text}
            </p>
            <Button
              label={i18n.t('blocked.undoNamed', { name: text })}
              onClick={() => act(story, { type: 'remove-mark', id })}
            >
              {i18n.t('blocked.undo')}
            </Button>
          </li>
        ))}
      </ul>
    </Fold>
  );
}
