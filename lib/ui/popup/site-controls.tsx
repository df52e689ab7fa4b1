import { Crosshair, Download } from 'lucide-preact';
import { useId } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { i18n } from '#i18n';
import type { SiteView } from '../../protocol/views';
import { allowedSites, allowSite, canAllow, disallowSite, optionalSite, pointAt } from '../../sites/allow';
import { SITES } from '../../sites/list';
import { Button } from '../base/button';
import { Fold } from '../base/fold';
import layout from '../base/layout.module.css';
import { Fault, Tag } from '../base/notice';
import { saveFile } from '../base/save-file';
import { Switch } from '../base/switch';
import { useAttempt } from '../base/use-attempt';
import { SupportReport } from '../story/rescue';
import { StatusLine } from '../story/story-status';
import { refresh, tell, useView } from '../use-view';

interface Props {
  tab: { id: number; url: string; incognito?: boolean };
  site?: SiteView;
}

/** Whether the writer allowed this site by hand. */
function useAllowed({ url }: Props['tab']): boolean | undefined {
  return useView(async () => canAllow(url) && new URL(url).origin in (await allowedSites()), [url]);
}

/** Says why there is no memory here, and what would change that. */
const WHY_UNREADABLE: Record<string, 'status.missedTurn' | 'status.reloadPage'> = {
  'missed-turn': 'status.missedTurn',
  'reload-page': 'status.reloadPage',
};

export function NoStory({ tab, site, unreadable }: Props & { unreadable?: string }) {
  const allowed = useAllowed(tab);
  if (allowed === undefined) return null;
  if (unreadable) {
    return (
      <>
        <StatusLine trouble>{i18n.t(WHY_UNREADABLE[unreadable] ?? 'status.cannotRead')}</StatusLine>
        <SupportReport tabId={tab.id} />
        {allowed && <AllowedControls tab={tab} />}
      </>
    );
  }
  if (allowed) {
    return (
      <>
        <StatusLine>{i18n.t('site.waiting')}</StatusLine>
        <AllowedControls tab={tab} />
      </>
    );
  }
  if (site) return <StatusLine>{i18n.t('site.noStory')}</StatusLine>;
  if (!canAllow(tab.url)) return <StatusLine>{i18n.t('site.closed')}</StatusLine>;
  const known = optionalSite(tab.url);
  return (
    <>
      <StatusLine>{i18n.t('site.notAllowed')}</StatusLine>
      <div class={layout.tight}>
        <Button look="primary" onClick={() => allowSite(tab, known ?? 'chat-page').then(refresh)}>
          {i18n.t('site.allow')}
        </Button>
        <small>{known ? i18n.t('site.allowKnown', { site: SITES[known].name }) : i18n.t('site.allowAbout')}</small>
      </div>
      <div class={layout.tight}>
        <Point tab={tab} />
        <small>{i18n.t('site.pointAbout')}</small>
      </div>
    </>
  );
}

function Point({ tab }: Props) {
  async function point() {
    await pointAt(tab);
    window.close();
  }
  return (
    <Button icon={Crosshair} onClick={point}>
      {i18n.t('site.point')}
    </Button>
  );
}

function AllowedControls({ tab }: Props) {
  return (
    <div class={layout.row}>
      <Point tab={tab} />
      <Button onClick={() => disallowSite(new URL(tab.url).origin).then(refresh)}>{i18n.t('site.disallow')}</Button>
    </div>
  );
}

export function SiteControls({ tab, site }: Required<Props>) {
  const allowed = useAllowed(tab);
  return (
    <>
      {!site.confirmed && <p>{i18n.t('site.unconfirmedText')}</p>}
      {site.field && <FieldConsent origin={site.origin} {...site.field} />}
      {allowed && <AllowedControls tab={tab} />}
      <SupportReport tabId={tab.id} />
    </>
  );
}

function FieldConsent({
  origin,
  name,
  allowed,
  inPrivate,
}: {
  origin: string;
  name: string;
  allowed: boolean;
  inPrivate: boolean;
}) {
  const id = useId();
  const { fault, attempt } = useAttempt();
  return (
    <div class={layout.spread}>
      <label for={id}>{i18n.t('site.field', { field: name })}</label>
      <Switch
        id={id}
        on={allowed}
        onChange={(on) => attempt(() => tell('allowField', { origin, allowed: on, inPrivate }))}
      />
      <Fault cause={fault} />
    </div>
  );
}

export function Unconfirmed({ site }: { site?: SiteView }) {
  return site && !site.confirmed ? <Tag>{i18n.t('site.unconfirmed')}</Tag> : null;
}

/** NovelAI lets us do more through a script that the writer imports there. */
export function Companion({ site }: { site?: SiteView }) {
  if (site?.id !== 'novelai') return null;
  const download = async () => {
    const response = await fetch(browser.runtime.getURL('/erstwhile.naiscript'));
    saveFile('erstwhile.naiscript', await response.blob());
  };
  return (
    <Fold title={i18n.t('site.companionTitle')}>
      <p>{i18n.t('site.companionAbout')}</p>
      <Button icon={Download} onClick={download}>
        {i18n.t('site.companion')}
      </Button>
    </Fold>
  );
}
