import { RotateCcw } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { parseSetting, SETTINGS, type Setting, type SettingName } from '../../memory/settings';
import { Button } from '../base/button';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { Fault, Tag } from '../base/notice';
import { Switch } from '../base/switch';
import { causeOf } from '../base/use-attempt';
import { builtInPrompt, optionLabel, shownValue } from './setting-words';
import styles from './settings.module.css';
import type { Scope } from './use-scope';

export function SettingField({ name, scope }: { name: SettingName; scope: Scope }) {
  const id = useId();
  // What was typed stays in the field until it is saved, through a refusal or a redraw.
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<string>();
  const { control, needsModel }: Setting = SETTINGS[name];
  const label = i18n.t(`setting.${name}.label`);
  const value = typed ?? (String(scope.own[name] ?? scope.inherited[name]) || builtInPrompt(name));
  const describedBy = `${id}-hint ${id}-fault`;

  async function save(text: string) {
    setTyped(text);
    setFault(undefined);
    try {
      await scope.set(parseSetting(name, text === builtInPrompt(name) ? '' : text));
      setTyped((now) => (now === text ? undefined : now));
    } catch (error) {
      setFault(causeOf(error).replace(name, label));
    }
  }

  async function reset() {
    await scope.reset(name);
    setTyped(undefined);
    setFault(undefined);
    document.getElementById(id)?.focus();
  }

  type Edited = { currentTarget: { value: string } };
  const field = {
    id,
    value,
    'aria-describedby': describedBy,
    'aria-invalid': fault !== undefined,
    onInput: (event: Edited) => setTyped(event.currentTarget.value),
    onChange: (event: Edited) => save(event.currentTarget.value),
  };
  const idle = needsModel && scope.draftsOnly;
  const changed = name in scope.own || fault !== undefined;

  return (
    <div class={styles.field} aria-busy={typed !== undefined && !fault}>
      <div class={layout.row}>
        <label for={id}>{label}</label>
        {changed && <Reset label={label} value={shownValue(name, scope.inherited)} onClick={reset} />}
      </div>
      {control.type === 'toggle' && (
        <Switch id={id} describedBy={describedBy} on={value === 'true'} onChange={(on) => save(String(on))} />
      )}
      {control.type === 'choice' && (
        <select {...field}>
          {control.options.map((option) => (
            <option key={option} value={option}>
              {optionLabel(option)}
            </option>
          ))}
        </select>
      )}
      {control.type === 'number' && <input {...field} inputMode="decimal" autocomplete="off" />}
      {control.type === 'slots' && <input {...field} autocomplete="off" />}
      {control.type === 'text' && (control.multiline ? <textarea {...field} /> : <input {...field} />)}
      <Fault id={`${id}-fault`} cause={fault} />
      <small id={`${id}-hint`}>
        {i18n.t(`setting.${name}.hint`)} {idle && <Tag>{i18n.t('settings.noEffect')}</Tag>}
      </small>
      {name === 'budget' && <BudgetLimit {...scope} />}
    </div>
  );
}

function BudgetLimit({ tokens }: Scope) {
  if (!tokens?.limitedBy) return null;
  return (
    <small>{i18n.t(`settings.limited.${tokens.limitedBy}`, { tokens: formatCount('tokens', tokens.budget) })}</small>
  );
}

export function Reset({ label, value, onClick }: { label: string; value: string; onClick(): unknown }) {
  return <Button look="quiet" icon={RotateCcw} label={i18n.t('settings.reset', { label, value })} onClick={onClick} />;
}
