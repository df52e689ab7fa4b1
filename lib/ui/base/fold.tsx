import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import styles from './controls.module.css';
import layout from './layout.module.css';

interface Props {
  title: string;
  aside?: string;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** A section whose contents are drawn, and fetched, only while it is open. */
export function Fold({ title, aside, startsOpen = false, children }: Props) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details class={styles.fold} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight size={15} aria-hidden="true" />
        {title}
        {aside && <small>{aside}</small>}
      </summary>
      {open && <div class={layout.stack}>{children}</div>}
    </details>
  );
}
