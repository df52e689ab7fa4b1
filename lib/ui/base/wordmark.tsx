import { i18n } from '#i18n';
import styles from './controls.module.css';

export function Wordmark() {
  return (
    <span class={styles.wordmark}>
      {/* Not the SVG, for which a page must set up a second document. */}
      <img src="/icon/48.png" alt="" width={17} height={17} />
      {i18n.t('name')}
    </span>
  );
}
