import { i18n } from '#i18n';
import styles from './controls.module.css';

export function Wordmark() {
  return (
    <span class={styles.wordmark}>
      <img src="/icon.svg" alt="" width={17} height={17} />
      {i18n.t('name')}
    </span>
  );
}
