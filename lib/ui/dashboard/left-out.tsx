import { X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import { Button } from '../base/button';
import { Form, Labelled } from '../base/form';
import layout from '../base/layout.module.css';
import { PassageList } from '../story/passages';
import { act, useView } from '../use-view';
import styles from './dashboard.module.css';
import { Part } from './part';

const PAGE = 20;

/** The writer's own patterns for one story, and every passage that memory does not read whole. */
export function LeftOut({ story }: { story: string }) {
  const [count, setCount] = useState(PAGE);
  const view = useView(() => ask('leftOut', { story, count }), [count], story);
  if (!view) return null;
  return (
    <Part title={i18n.t('leftOut.title')} about={i18n.t('leftOut.about')}>
      <ul class={layout.ruled} hidden={view.patterns.length === 0}>
        {view.patterns.map(({ id, text, passages }) => (
          <li key={id} class={styles.entry}>
            <div class={layout.tight}>
              <code dir="auto">{text}</code>
              <small>{i18n.t('leftOut.matches', passages)}</small>
            </div>
            <Button
              look="quiet"
              icon={X}
              label={i18n.t('common.removeNamed', { name: text })}
              onClick={() => act(story, { type: 'remove-mark', id })}
            />
          </li>
        ))}
      </ul>
      <Form
        onSubmit={(typed, form) => act(story, { type: 'add-pattern', text: typed('text') }).then(() => form.reset())}
      >
        <Labelled label={i18n.t('leftOut.newPattern')}>
          <input name="text" dir="auto" required autocomplete="off" spellcheck={false} />
        </Labelled>
        <small>{i18n.t('leftOut.patternHelp')}</small>
        <Button>{i18n.t('leftOut.addPattern')}</Button>
      </Form>
      <h3 class={layout.eyebrow}>{view.total > 0 ? i18n.t('leftOut.passages', view.total) : i18n.t('leftOut.none')}</h3>
      <PassageList story={story} passages={view.passages} showsLeftOut />
      {view.passages.length === count && count < view.total && (
        <Button onClick={() => setCount(count + PAGE)}>{i18n.t('common.showMore')}</Button>
      )}
    </Part>
  );
}
