import styles from './controls.module.css';

interface Props {
  on: boolean;
  onChange(on: boolean): void;
  id?: string;
  label?: string;
  describedBy?: string;
  large?: boolean;
}

export function Switch({ on, onChange, id, label, describedBy, large }: Props) {
  return (
    <input
      type="checkbox"
      role="switch"
      id={id}
      class={styles.switch}
      data-large={large}
      checked={on}
      aria-checked={on}
      aria-label={label}
      aria-describedby={describedBy}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
