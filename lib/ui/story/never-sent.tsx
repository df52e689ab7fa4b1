import { Ban } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import type { SentLine } from '../../memory/blocked/action';
import { ask } from '../../protocol/requests';
import { Button } from '../base/button';
import { Dialog } from '../base/dialog';
import { Fold } from '../base/fold';
import { formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { act, useView } from '../use-view';
import styles from './never-sent.module.css';

/** How much of an item names its button for a screen reader. */
const NAME_LENGTH = 80;

export function NotTrue({ story, lines }: { story: string; lines: readonly SentLine[] }) {
  // The memory may change while the dialog is open, and a tick must stay with the words that it was given for.
  const [asked, setAsked] = useState<SentLine[]>();
  return (
    <>
      <Button
        look="quiet"
        icon={Ban}
        label={i18n.t('blocked.actionNamed', { name: lines[0]?.text.slice(0, NAME_LENGTH) ?? '' })}
        onClick={() => setAsked([...new Map(lines.map((line) => [line.text, line])).values()])}
      >
        {i18n.t('blocked.action')}
      </Button>
      {asked && (
        <Dialog
          title={i18n.t('blocked.question')}
          confirm={i18n.t('blocked.confirm')}
          onConfirm={(typed) => act(story, { type: 'block', lines: asked.filter((_, at) => typed(`line ${at}`)) })}
          onClose={() => setAsked(undefined)}
        >
          <Choices lines={asked} />
          <small>{i18n.t('blocked.about')}</small>
        </Dialog>
      )}
    </>
  );
}

function Choices({ lines }: { lines: readonly SentLine[] }) {
  const isAlone = lines.length === 1;
  return (
    <fieldset class={styles.choices}>
      <legend class={isAlone ? layout.unseen : undefined}>{i18n.t('blocked.which')}</legend>
      {lines.map(({ text }, at) => (
        <label key={text}>
          <input type="checkbox" name={`line ${at}`} defaultChecked={isAlone} />
          <span class={layout.prose} dir="auto">
            {text}
          </span>
        </label>
      ))}
    </fieldset>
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
