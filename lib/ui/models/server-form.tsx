import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { isOnThisMachine, serverAddress } from '../../engines/address';
import { models } from '../../engines/client';
import { PROVIDERS, type ProviderId } from '../../engines/providers';
import { InputError } from '../../errors';
import { Button } from '../base/button';
import { Form, Labelled, type Typed } from '../base/form';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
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
    const server = await models.addServer({ url: address, key: typed('key'), consent: !!typed('consent') });
    form.reset();
    setAddress('');
    const [only, ...others] = server.models;
    if (only && others.length === 0 && !only.elsewhere) await choice.choose(only.id);
  }

  async function look() {
    const found = await models.findServers();
    if (found.length === 0) throw new InputError('server.noneFound');
  }

  return (
    <Form onSubmit={connect}>
      <Address address={address} onType={setAddress} />
      <Labelled label={i18n.t('server.key')}>
        <input name="key" type="password" autocomplete="off" />
      </Labelled>
      {host && <Consent key={host} text={i18n.t('server.consent', { host })} />}
      <div class={layout.row}>
        <Button look="primary">{i18n.t('server.connect')}</Button>
        <Button onClick={look}>{i18n.t('server.look')}</Button>
      </div>
    </Form>
  );
}

export function ProviderForm() {
  const [provider, setProvider] = useState<ProviderId>('openrouter');
  const { name, url, keys } = PROVIDERS[provider];
  const [address, setAddress] = useState<string>(url);
  const [connected, setConnected] = useState(false);
  const host = remoteHost(address);
  const recipient = host ? `${name} (${host})` : name;

  async function connect(typed: Typed) {
    await models.addServer({ url: address, provider, key: typed('key'), consent: !!typed('consent') });
    setConnected(true);
  }

  function pick(next: ProviderId) {
    setProvider(next);
    setAddress(PROVIDERS[next].url);
    setConnected(false);
  }

  return (
    <Form onSubmit={connect}>
      <Labelled label={i18n.t('provider.which')}>
        <select value={provider} onChange={(event) => pick(event.currentTarget.value as ProviderId)}>
          {Object.entries(PROVIDERS).map(([id, preset]) => (
            <option key={id} value={id}>
              {preset.name}
            </option>
          ))}
        </select>
      </Labelled>
      {connected ? (
        <p role="status">{i18n.t('provider.connected', { name })}</p>
      ) : (
        // A key that was typed for one provider must not go to the next.
        <div key={provider} class={layout.stack}>
          <Address address={address} onType={setAddress} />
          <Labelled label={i18n.t('provider.key')}>
            <input name="key" type="password" autocomplete="off" required />
          </Labelled>
          <Consent key={recipient} text={i18n.t('provider.consent', { recipient })} />
          <div class={layout.row}>
            <Button look="primary">{i18n.t('server.connect')}</Button>
            <a href={keys} target="_blank" rel="noreferrer">
              {i18n.t('provider.getKey', { name })}
            </a>
          </div>
        </div>
      )}
    </Form>
  );
}

function Address({ address, onType }: { address: string; onType(address: string): void }) {
  return (
    <Labelled label={i18n.t('server.address')}>
      <input
        value={address}
        placeholder="http://localhost:11434/v1"
        required
        spellcheck={false}
        onInput={(event) => onType(event.currentTarget.value)}
      />
    </Labelled>
  );
}

function Consent({ text }: { text: string }) {
  return (
    <Notice tone="caution">
      <label>
        <input type="checkbox" name="consent" required /> {text}
      </label>
    </Notice>
  );
}
