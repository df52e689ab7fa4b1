import './base/theme.css';
import './base/touch.css';
import { type ComponentType, render } from 'preact';
import { i18n } from '#i18n';
import { wordErrorsFromLocale } from '../platform/locale';
import { Button } from './base/button';
import { Notice } from './base/notice';
import { refresh, viewFault } from './use-view';

function ViewFault() {
  if (!viewFault.value) return null;
  return (
    <Notice tone="fault">
      <p role="alert">{i18n.t('common.cannotShow', { cause: viewFault.value.cause })}</p>
      <Button onClick={refresh}>{i18n.t('common.tryAgain')}</Button>
    </Notice>
  );
}

export function mount(Page: ComponentType): void {
  wordErrorsFromLocale();
  document.documentElement.lang = i18n.t('language');
  render(
    <>
      <ViewFault />
      <Page />
    </>,
    document.body,
  );
}
