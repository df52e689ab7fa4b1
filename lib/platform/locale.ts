import { i18n } from '#i18n';
import { type ErrorParams, wordErrorsWith } from '../errors';

/** For the background and the extension's pages, which have the browser's own translations. */
export function wordErrorsFromLocale(): void {
  wordErrorsWith(i18n.t as (key: string, params: ErrorParams) => string);
}
