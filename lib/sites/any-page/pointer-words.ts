import { i18n } from '#i18n';

/** The page's own world cannot reach the extension's strings, so the bridge takes these to it. */
export const pointerWords = () => ({
  name: i18n.t('name'),
  story: i18n.t('pointer.story'),
  field: i18n.t('pointer.field'),
  notAField: i18n.t('pointer.notAField'),
  none: i18n.t('pointer.none'),
  cancel: i18n.t('common.cancel'),
});

export type PointerWords = ReturnType<typeof pointerWords>;
