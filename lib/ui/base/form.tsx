import type { ComponentChildren } from 'preact';
import layout from './layout.module.css';
import { Fault } from './notice';
import { useAttempt } from './use-attempt';

/** Gives what was typed into the form's field of that name. */
export type Typed = (name: string) => string;

interface FormProps {
  onSubmit(typed: Typed, form: HTMLFormElement): unknown;
  children: ComponentChildren;
}

/** If `onSubmit` fails, the cause appears below and all that was typed stays. */
export function Form({ onSubmit, children }: FormProps) {
  const { busy, fault, attempt } = useAttempt();
  function submit(form: HTMLFormElement) {
    const data = new FormData(form);
    if (!busy) attempt(() => onSubmit((name) => String(data.get(name) ?? ''), form));
  }
  return (
    <form
      class={layout.stack}
      aria-busy={busy}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        submit(event.currentTarget);
      }}
    >
      {children}
      <Fault cause={fault} />
    </form>
  );
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class={layout.tight}>
      <small>{label}</small>
      {children}
    </label>
  );
}
