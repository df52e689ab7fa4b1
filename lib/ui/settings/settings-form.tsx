import { i18n } from '#i18n';
import { SETTING_NAMES, SETTINGS, type Setting, type SettingName } from '../../memory/settings';
import type { StoryView } from '../../protocol/views';
import { Fold } from '../base/fold';
import { LayerPicture } from './layer-picture';
import { ModelField } from './model-field';
import { SettingField } from './setting-field';
import { useScope } from './use-scope';

const GROUPS = [...new Set(SETTING_NAMES.map((name) => SETTINGS[name].group))];

/** A story's settings, which are those that bear on its method; or, without a story, all the defaults. */
export function SettingsForm({ story }: { story?: StoryView }) {
  const scope = useScope(story);
  if (!scope) return null;
  const { method } = scope.resolved;

  function applies(name: SettingName): boolean {
    const { methods }: Setting = SETTINGS[name];
    return !story || !methods || methods.includes(method);
  }

  return (
    <div>
      {GROUPS.map((group) => {
        const names = SETTING_NAMES.filter((name) => SETTINGS[name].group === group && applies(name));
        if (names.length === 0) return null;
        const changed = names.filter((name) => name in scope.own).length;
        const ofMethod = group === method;
        return (
          <Fold
            // Choosing a method opens its group.
            key={`${group} ${ofMethod}`}
            title={i18n.t(`settings.group.${group}`)}
            aside={changed > 0 ? i18n.t('settings.changed', { count: changed }) : undefined}
            startsOpen={group === 'basics' || ofMethod}
          >
            {group === 'layers' && applies('maxLayers') && (
              <LayerPicture settings={scope.resolved} turns={story?.coverage.turns} />
            )}
            <div>
              {names.map((name) =>
                name === 'model' ? (
                  <ModelField key={name} scope={scope} />
                ) : (
                  <SettingField key={name} name={name} scope={scope} />
                ),
              )}
            </div>
          </Fold>
        );
      })}
    </div>
  );
}
