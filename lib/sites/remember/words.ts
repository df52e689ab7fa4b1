import { i18n } from '#i18n';
import { LONGEST_FACT } from '../../protocol/remember';

/** The page's own world cannot reach the extension's strings, so the bridge takes these to it. */
export const rememberWords = () => ({
  button: i18n.t('remember.button'),
  prompt: i18n.t('remember.prompt', { most: LONGEST_FACT }),
  keep: i18n.t('remember.keep'),
  cancel: i18n.t('common.cancel'),
  help: i18n.t('remember.help'),
  argument: i18n.t('remember.argument'),
});

export type RememberWords = ReturnType<typeof rememberWords>;
