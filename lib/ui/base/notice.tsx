import type { ComponentChildren } from 'preact';
import styles from './controls.module.css';

type Tone = 'good' | 'caution' | 'fault';

interface Props {
  tone?: Tone;
  children: ComponentChildren;
}

/** `corner` is a small button that stands at its top, beside the words. */
export function Notice({ tone, corner, children }: Props & { corner?: ComponentChildren }) {
  return (
    <div class={styles.notice} data-tone={tone}>
      {children}
      {corner && <div class={styles.corner}>{corner}</div>}
    </div>
  );
}

export function Tag({ tone, children }: Props) {
  return (
    <span class={styles.tag} data-tone={tone}>
      {children}
    </span>
  );
}

export function Fault({ id, cause }: { id?: string; cause: string | undefined }) {
  if (!cause) return null;
  return (
    <p id={id} class={styles.fault} role="alert">
      {cause}
    </p>
  );
}
