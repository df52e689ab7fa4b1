import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import layout from '../base/layout.module.css';

export function Part({ title, about, children }: { title: string; about?: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class={layout.stack} aria-labelledby={id}>
      <div class={layout.tight}>
        <h2 id={id}>{title}</h2>
        {about && <small>{about}</small>}
      </div>
      {children}
    </section>
  );
}
