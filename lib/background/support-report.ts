import { resolveSettings, SETTING_NAMES, SETTINGS } from '../memory/settings';
import type { Background } from './background';
import type { PageConnection } from './page-connection';
import { tabView } from './page-views';

/** Built from codes and numbers alone, so no text of the story, the page, the writer or a server can get in. */
export function supportReport(
  background: Background,
  about: { version: string; browser: string },
  page?: PageConnection,
): string {
  const { site, story } = tabView(background, page);
  const { heading } = page?.binding ?? {};
  const settings = story?.settings ?? resolveSettings(background.library.globalSettings);
  const changed = SETTING_NAMES.filter((name) => String(settings[name]) !== String(SETTINGS[name].default));
  const session = background.library.session(settings.model, page?.story);
  const { passed, right, asked } = session?.reading?.result ?? {};
  const report = {
    ...about,
    site: site?.id,
    trouble: page?.trouble && `${page.trouble.kind}: ${page.trouble.cause}`,
    page: heading && {
      delivery: heading.delivery,
      hasId: heading.id !== undefined,
      partial: heading.partial,
      capacity: heading.capacity,
    },
    status: story?.status.code,
    notices: story?.notices.map(({ code }) => code),
    coverage: story?.coverage,
    progress: story?.progress,
    tokens: story?.tokens,
    engine: session && {
      kind: /^[a-z]+(?=:)/.exec(settings.model)?.[0],
      fault: session.fault?.fault,
      passed,
      right,
      asked,
    },
    settings: Object.fromEntries(
      changed.map((name) => [name, SETTINGS[name].control.type === 'text' ? '(changed)' : settings[name]]),
    ),
  };
  return JSON.stringify(report, null, 2);
}
