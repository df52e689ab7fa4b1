import { i18n } from '#i18n';
import type { StoryView } from '../../protocol/views';
import { Button } from '../base/button';
import { openInTab } from '../pages';
import { ModelField } from '../settings/model-field';
import { SettingField } from '../settings/setting-field';
import { useScope } from '../settings/use-scope';

export function QuickSettings({ story }: { story: StoryView }) {
  const scope = useScope(story);
  if (!scope) return null;
  return (
    <>
      <div>
        <SettingField name="method" scope={scope} />
        <ModelField scope={scope} />
        <SettingField name="budget" scope={scope} />
        <SettingField name="recall" scope={scope} />
      </div>
      <Button onClick={() => openInTab(story.id, 'settings')}>{i18n.t('popup.allSettings')}</Button>
    </>
  );
}
