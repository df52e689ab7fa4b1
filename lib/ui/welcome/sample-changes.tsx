import { i18n } from '#i18n';
import layout from '../base/layout.module.css';
import { SAMPLE_CHANGES } from './sample-story';
import styles from './welcome.module.css';

/** What was true in the sample and what is true at its end, for the writer to hold its memory against. */
export function SampleChanges() {
  return (
    <section class={layout.stack} aria-labelledby="sample-changes">
      <div class={layout.tight}>
        <h3 id="sample-changes">{i18n.t('welcome.changes.title')}</h3>
        <small>{i18n.t('welcome.changes.about')}</small>
      </div>
      <dl class={styles.changes}>
        {SAMPLE_CHANGES.map(({ subject, was, now }) => (
          <div key={subject}>
            <dt class={layout.eyebrow}>{subject}</dt>
            <dd>
              <span class={layout.unseen}>{i18n.t('welcome.changes.was')} </span>
              <s>{was}</s>
            </dd>
            <dd>
              <span class={layout.unseen}>{i18n.t('welcome.changes.now')} </span>
              {now}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
