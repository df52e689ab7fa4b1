import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { isOnThisMachine, serverAddress } from '../../engines/address';
import { models } from '../../engines/client';
import { parseServerId } from '../../engines/model-id';
import type { SavedServer } from '../../engines/view';
import { InputError } from '../../errors';
import { Button } from '../base/button';
import { Form, Labelled, type Typed } from '../base/form';
import layout from '../base/layout.module.css';
import { Notice, Tag } from '../base/notice';
import { ModelRow, UseButton } from './model-row';
import styles from './models.module.css';
import type { Choice } from './use-models';

/** The host that story text would go to, if it is off this machine. Half an address has none. */
function remoteHost(typed: string): string | undefined {
  try {
    const url = serverAddress(typed);
    return isOnThisMachine(url) ? undefined : new URL(url).host;
  } catch {
    return undefined;
  }
}

export function ServerForm({ choice }: { choice: Choice }) {
  const [address, setAddress] = useState('');
  const host = remoteHost(address);

  async function connect(typed: Typed, form: HTMLFormElement) {
    const server = await models.addServer({
      url: address,
      key: typed('key') || undefined,
      consent: !!typed('consent'),
    });
    form.reset();
    setAddress('');
    const [only, ...others] = server.models;
    if (only && others.length === 0) await choice.choose(only.id);
  }

  async function look() {
    const found = await models.findServers();
    if (found.length === 0) throw new InputError(i18n.t('server.noneFound'));
  }

  return (
    <Form onSubmit={connect}>
      <Labelled label={i18n.t('server.address')}>
        <input
          value={address}
          placeholder="http://localhost:11434/v1"
          required
          spellcheck={false}
          onInput={(event) => setAddress(event.currentTarget.value)}
        />
      </Labelled>
      <Labelled label={i18n.t('server.key')}>
        <input name="key" type="password" autocomplete="off" />
      </Labelled>
      {host && (
        <Notice tone="caution">
          <label key={host}>
            <input type="checkbox" name="consent" required /> {i18n.t('server.consent', { host })}
          </label>
        </Notice>
      )}
      <div class={layout.row}>
        <Button look="primary">{i18n.t('server.connect')}</Button>
        <Button onClick={look}>{i18n.t('server.look')}</Button>
      </div>
    </Form>
  );
}

export function ServerRow({ server, choice }: { server: SavedServer; choice: Choice }) {
  const { url } = server;
  const [picked, setPicked] = useState(choice.chosen);
  const model = server.models.find(({ id }) => id === picked) ?? server.models[0];
  const several = server.models.length > 1;

  async function remove() {
    if (parseServerId(choice.chosen)?.url === url) await choice.choose('');
    await models.removeServer(url);
  }

  return (
    <ModelRow
      name={model && !several ? model.name : new URL(url).host}
      about={server.hasKey ? i18n.t('server.withKey', { url }) : url}
      tag={!server.onThisMachine && <Tag tone="caution">{i18n.t('server.remote')}</Tag>}
    >
      {several && (
        <select
          class={styles.served}
          aria-label={i18n.t('server.models', { url })}
          value={model?.id}
          onChange={(event) => setPicked(event.currentTarget.value)}
        >
          {server.models.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      {model && <UseButton id={model.id} name={model.name} choice={choice} />}
      <Button look="quiet" onClick={remove}>
        {i18n.t('common.remove')}
      </Button>
    </ModelRow>
  );
}
