import type { ComponentChildren } from 'preact';
import { i18n } from '#i18n';
import { SITES } from '../../sites/list';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { Wordmark } from '../base/wordmark';
import { ModelPicker } from '../models/model-picker';
import { useModels } from '../models/use-models';
import { dashboardUrl } from '../pages';
import { Sample } from './sample';
import styles from './welcome.module.css';

const KNOWN_SITES = Object.values(SITES).filter(({ hosts, selector, title }) => hosts ?? selector ?? title);

export function Welcome() {
  return (
    <main class={styles.page}>
      <header>
        <div class={layout.spread}>
          <Wordmark />
          <a href={dashboardUrl(undefined, 'library')}>{i18n.t('popup.dashboard')}</a>
        </div>
        <h1>{i18n.t('welcome.title')}</h1>
        <p class={styles.lede}>{i18n.t('welcome.lede')}</p>
      </header>
      <Step name="try" wide>
        <Sample />
      </Step>
      <Step name="model">
        <ModelPicker view={useModels()} />
      </Step>
      <Step name="write">
        <div class={layout.stack}>
          <ul class={styles.sites}>
            {KNOWN_SITES.map(({ name, confirmed }) => (
              <li key={name} class={layout.row}>
                {name} {!confirmed && <Tag>{i18n.t('site.unconfirmed')}</Tag>}
              </li>
            ))}
          </ul>
          <p>{i18n.t('welcome.elsewhere')}</p>
        </div>
      </Step>
    </main>
  );
}

function Step({
  name,
  wide,
  children,
}: {
  name: 'try' | 'model' | 'write';
  wide?: boolean;
  children: ComponentChildren;
}) {
  return (
    <section class={styles.step} data-wide={wide} aria-labelledby={name}>
      <header class={layout.stack}>
        <h2 id={name}>{i18n.t(`welcome.${name}.title`)}</h2>
        <p>{i18n.t(`welcome.${name}.text`)}</p>
      </header>
      {children}
    </section>
  );
}
