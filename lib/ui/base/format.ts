import { i18n } from '#i18n';

const whole = new Intl.NumberFormat();
/** Made when first needed, since it takes milliseconds that the popup has no use for. */
let moment: Intl.DateTimeFormat | undefined;

export const formatNumber = (value: number): string => whole.format(Math.round(value));

type Countable = 'passages' | 'turns' | 'tokens' | 'stories' | 'summaries' | 'edits' | 'mentions' | 'notes' | 'entries';

export const formatCount = (what: Countable, count: number): string =>
  i18n.t(`count.${what}`, count, [formatNumber(count)]);

export function formatMoment(at: number): string {
  moment ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return moment.format(at).replaceAll(' ', '\u00a0');
}

function formatUnit(value: number, unit: string, unitDisplay: 'short' | 'long', maximumFractionDigits = 0): string {
  return new Intl.NumberFormat(undefined, { style: 'unit', unit, unitDisplay, maximumFractionDigits }).format(value);
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return formatUnit(bytes / 1e9, 'gigabyte', 'short', 1);
  if (bytes >= 1e6) return formatUnit(bytes / 1e6, 'megabyte', 'short', bytes < 1e7 ? 1 : 0);
  return formatUnit(Math.ceil(bytes / 1e3), 'kilobyte', 'short');
}

export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(1, milliseconds / 1000);
  if (seconds < 90) return formatUnit(seconds, 'second', 'long');
  if (seconds < 5400) return formatUnit(seconds / 60, 'minute', 'long');
  return formatUnit(seconds / 3600, 'hour', 'long', 1);
}
