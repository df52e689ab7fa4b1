import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { Button, type ButtonLook } from './button';
import styles from './controls.module.css';
import { Form, type Typed } from './form';

interface Question {
  title: string;
  /** What the button that goes ahead says. Without it, the dialog only shows something. */
  confirm?: string;
  onConfirm?(typed: Typed): unknown;
  children: ComponentChildren;
}

export function Dialog({ title, confirm, onConfirm, onClose, children }: Question & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The browser's own close event comes late. By then the writer may have asked for the dialog again, and would get none.
  function close() {
    if (!dialog.current) return;
    dialog.current.close();
    onClose();
  }
  return (
    <dialog ref={dialog} class={styles.dialog} aria-labelledby={titleId} onCancel={close} onClose={close}>
      <Form
        onSubmit={async (typed) => {
          await onConfirm?.(typed);
          close();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <footer>
          <Button onClick={close}>{confirm ? i18n.t('common.cancel') : i18n.t('common.close')}</Button>
          {confirm && <Button look="primary">{confirm}</Button>}
        </footer>
      </Form>
    </dialog>
  );
}

/** A button that asks before it acts. */
export function DialogButton({
  text,
  look,
  icon,
  label,
  disabled,
  ...question
}: ButtonLook & Question & { text?: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look={look} icon={icon} label={label} disabled={disabled} onClick={() => setOpen(true)}>
        {text}
      </Button>
      {open && <Dialog {...question} onClose={() => setOpen(false)} />}
    </>
  );
}
