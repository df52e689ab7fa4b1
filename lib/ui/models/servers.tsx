import { RefreshCw } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { models } from '../../engines/client';
import { parseServerId, serverModelId } from '../../engines/model-id';
import type { SavedServer } from '../../engines/view';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { Labelled, type Typed } from '../base/form';
import layout from '../base/layout.module.css';
import { Fault, Tag } from '../base/notice';
import { SearchBox } from '../base/search-box';
import { useAttempt } from '../base/use-attempt';
import { ModelRow, UseButton } from './model-row';
import styles from './servers.module.css';
import type { Choice } from './use-models';

/** A longer list gets a search box. */
const SHORT_LIST = 8;

export function ServerRow({ server, choice }: { server: SavedServer; choice: Choice }) {
  const { url } = server;
  const [picked, setPicked] = useState(choice.chosen);
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/);
  const found = server.models.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  const model = found.find(({ id }) => id === picked) ?? found[0];
  const several = server.models.length > 1;
  const isLong = server.models.length > SHORT_LIST;
  const name = server.provider ?? (model && !several ? model.name : new URL(url).host);
  const isChosen = parseServerId(choice.chosen)?.url === url;

  const { fault, attempt } = useAttempt();
  const refresh = () => attempt(() => models.refreshServer(url));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the list is asked for once, when the row appears.
  useEffect(() => void refresh(), []);

  async function remove() {
    if (isChosen) await choice.choose('');
    await models.removeServer(url);
  }

  const tags = (
    <>
      {(!server.onThisMachine || model?.elsewhere) && <Tag tone="caution">{i18n.t('server.remote')}</Tag>}
      {model?.paid && <Tag>{i18n.t('server.paid')}</Tag>}
    </>
  );
  // A choice that names no model is of whichever one the server has.
  const use = model && (
    <UseButton
      id={!several && choice.chosen === serverModelId(url) ? choice.chosen : model.id}
      name={model.name}
      choice={choice}
    />
  );

  return (
    <ModelRow name={name} about={server.hasKey ? i18n.t('server.withKey', { url }) : url} tag={tags}>
      {!several && use}
      <ServerSettings server={server} name={name} onSaved={refresh} />
      <Button look="quiet" onClick={remove}>
        {i18n.t('common.remove')}
      </Button>
      {several && (
        <div class={styles.models}>
          {isLong && (
            <SearchBox
              label={i18n.t('server.search', { count: server.models.length })}
              query={query}
              onType={setQuery}
            />
          )}
          <select
            aria-label={i18n.t('server.models', { url })}
            size={isLong ? 6 : undefined}
            value={model?.id}
            onChange={(event) => setPicked(event.currentTarget.value)}
          >
            {found.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <div class={layout.row}>
            {use ?? <small>{i18n.t('server.noMatch')}</small>}
            <Button look="quiet" icon={RefreshCw} onClick={refresh}>
              {i18n.t('server.refresh')}
            </Button>
          </div>
        </div>
      )}
      {fault && (
        <div class={styles.models}>
          <Fault cause={fault} />
        </div>
      )}
    </ModelRow>
  );
}

function ServerSettings({ server, name, onSaved }: { server: SavedServer; name: string; onSaved(): unknown }) {
  const { url, provider, contextTokens, free } = server;
  const mayBeFree = !provider && (free || server.models.some(({ paid, elsewhere }) => paid && !elsewhere));

  async function save(typed: Typed) {
    await models.addServer({ url, key: typed('key'), contextTokens: Number(typed('context')), free: !!typed('free') });
    onSaved();
  }

  return (
    <DialogButton
      look="quiet"
      text={i18n.t('server.change')}
      label={i18n.t('server.changeNamed', { name })}
      title={name}
      confirm={i18n.t('common.save')}
      onConfirm={save}
    >
      <Labelled label={server.hasKey ? i18n.t('server.newKey') : i18n.t('server.key')}>
        <input name="key" type="password" autocomplete="off" />
      </Labelled>
      <Labelled label={i18n.t('server.context')}>
        <input name="context" type="number" defaultValue={contextTokens} placeholder={i18n.t('server.asListed')} />
      </Labelled>
      {mayBeFree && (
        <label>
          <input type="checkbox" name="free" defaultChecked={free} /> {i18n.t('server.free')}
        </label>
      )}
    </DialogButton>
  );
}
