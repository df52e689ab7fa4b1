import { Check, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { InputError } from '../../errors';
import styles from './controls.module.css';
import layout from './layout.module.css';
import { Fault } from './notice';
import { useAttempt } from './use-attempt';

export interface ButtonLook {
  look?: 'primary' | 'quiet';
  icon?: LucideIcon;
  /** The name for screen readers, where the text alone is missing or would not tell two buttons apart. */
  label?: string;
  disabled?: boolean;
  expanded?: boolean;
  children?: ComponentChildren;
}

/** Without `onClick` it submits its form. If `onClick` fails, the cause appears beside it. */
export function Button({
  look,
  icon: Icon,
  label,
  disabled,
  expanded,
  children,
  onClick,
}: ButtonLook & { onClick?(): unknown }) {
  const { busy, fault, attempt } = useAttempt();
  return (
    <>
      <button
        type={onClick ? 'button' : 'submit'}
        class={styles.button}
        data-look={look}
        aria-label={label}
        title={children ? undefined : label}
        aria-expanded={expanded}
        disabled={disabled}
        // A button that is really disabled while it works would drop the keyboard's focus.
        aria-disabled={busy || undefined}
        onClick={() => onClick && !busy && attempt(onClick)}
      >
        {Icon && <Icon size={15} aria-hidden="true" />}
        {children}
      </button>
      <Fault cause={fault} />
    </>
  );
}

interface FileButtonProps extends ButtonLook {
  accept: string;
  onFile(file: File): unknown;
}

export function FileButton({ look, icon: Icon, children, accept, onFile }: FileButtonProps) {
  const { busy, fault, attempt } = useAttempt();
  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    // Otherwise the same file could not be chosen twice running.
    input.value = '';
    if (file && !busy) attempt(() => onFile(file));
  }
  return (
    <>
      <label class={styles.button} data-look={look} aria-disabled={busy || undefined}>
        {Icon && <Icon size={15} aria-hidden="true" />}
        {children}
        <input type="file" class={layout.unseen} accept={accept} onChange={(event) => choose(event.currentTarget)} />
      </label>
      <Fault cause={fault} />
    </>
  );
}

export function CopyButton({ text, icon, children, ...look }: ButtonLook & { text(): Promise<string> | string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2500);
    return () => clearTimeout(timer);
  }, [copied]);
  async function copy() {
    const words = await text();
    if (!words) throw new InputError('mark.nothingToCopy');
    await navigator.clipboard.writeText(words);
    setCopied(true);
  }
  return (
    <Button {...look} icon={copied ? Check : icon} onClick={copy}>
      <span aria-live="polite">{copied ? i18n.t('common.copied') : children}</span>
    </Button>
  );
}
