import { Wrench } from 'lucide-preact';
import { i18n } from '#i18n';
import styles from './dashboard.module.css';

export const PAGES = ['library', 'models', 'defaults'] as const;
export const SECTIONS = ['timeline', 'notes', 'facts', 'cast', 'receipt', 'settings', 'maintenance'] as const;

type Name = 'story' | (typeof PAGES)[number] | (typeof SECTIONS)[number];

export function Links({ names, current }: { names: readonly Name[]; current: Name }) {
  return (
    <ul class={styles.links}>
      {names.map((name) => (
        <li key={name}>
          <a href={`#${name}`} aria-current={name === current ? 'page' : undefined}>
            {name === 'maintenance' && <Wrench size={15} aria-hidden="true" />}
            <span>{i18n.t(`nav.${name}`)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
