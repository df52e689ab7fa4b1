import { i18n } from '#i18n';
import { SETTINGS, type Setting, type SettingName, type Settings } from '../../memory/settings';
import { DEFAULT_PROMPTS } from '../../summarize/prompts';

type Option = Settings['method' | 'changedChapters' | 'topLayer' | 'narration' | 'lengthPreference'];

export const optionLabel = (option: string): string => i18n.t(`option.${option as Option}`);

/** What an empty prompt stands for. Any other setting has nothing. */
export function builtInPrompt(name: SettingName): string {
  const prompts: Partial<Record<SettingName, string>> = DEFAULT_PROMPTS;
  return prompts[name] ?? '';
}

/** A setting's value in a word or two. */
export function shownValue(name: SettingName, settings: Settings): string {
  const { control }: Setting = SETTINGS[name];
  const value = settings[name];
  if (builtInPrompt(name)) return value ? i18n.t('settings.yourDefault') : i18n.t('settings.builtIn');
  if (control.type === 'toggle') return value ? i18n.t('common.on') : i18n.t('common.off');
  if (control.type === 'choice') return optionLabel(String(value));
  return String(value) || i18n.t('common.none');
}
