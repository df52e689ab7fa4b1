import { Download } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { i18n } from '#i18n';
import { isBeingCopied, models } from '../../engines/client';
import type { LocalModel } from '../../engines/view';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { formatBytes } from '../base/format';
import layout from '../base/layout.module.css';
import { Fault, Tag } from '../base/notice';
import { useView } from '../use-view';
import styles from './models.module.css';
import type { Choice } from './use-models';

interface RowProps {
  name: string;
  about: string;
  tag?: ComponentChildren;
  children?: ComponentChildren;
}

export function ModelRow({ name, about, tag, children }: RowProps) {
  return (
    <li class={styles.model}>
      <div>
        <div class={layout.row}>
          <strong>{name}</strong>
          {tag}
        </div>
        <small>{about}</small>
      </div>
      {children}
    </li>
  );
}

export function UseButton({ id, name, choice }: { id: string; name: string; choice: Choice }) {
  if (id === choice.chosen) return <Tag tone="good">{i18n.t('models.chosen')}</Tag>;
  if (id === choice.next) return <Tag>{i18n.t('models.onTrial')}</Tag>;
  return (
    <Button label={i18n.t('models.useNamed', { name })} onClick={() => choice.choose(id)}>
      {i18n.t('models.use')}
    </Button>
  );
}

/** For a model that is already here, this gives an engine that failed its self-check another chance. */
export async function downloadAndChoose(id: string, choice: Choice): Promise<void> {
  await models.download(id);
  await choice.choose(id);
}

export function DownloadButton({ bytes, primary, onClick }: { bytes: number; primary: boolean; onClick(): unknown }) {
  return (
    <Button look={primary ? 'primary' : undefined} icon={Download} onClick={onClick}>
      {i18n.t('models.download', { size: formatBytes(bytes) })}
    </Button>
  );
}

/** A model that runs in the browser, at any stage of its download. */
export function LocalModelRow({
  model,
  recommended,
  choice,
}: {
  model: LocalModel;
  recommended: boolean;
  choice: Choice;
}) {
  const { id, name, bytes, received } = model;
  const state = useView(() => isBeingCopied(id), [model]) && model.state === 'paused' ? 'copying' : model.state;
  const size = formatBytes(bytes);
  const partial = state === 'downloading' || state === 'copying' || state === 'paused';
  const about = partial
    ? i18n.t(`models.${state}`, { received: formatBytes(received), size })
    : [state === 'ready' && i18n.t('models.onDisk', { size }), i18n.t(`models.runtime.${model.runtime}`), model.licence]
        .filter(Boolean)
        .join(' · ');

  async function remove() {
    if (choice.next === id) await choice.choose(choice.chosen);
    if (choice.chosen === id) await choice.choose('').then(() => choice.next && choice.choose(choice.next));
    await models.remove(id);
  }

  return (
    <ModelRow name={name} about={about} tag={recommended && <Tag>{i18n.t('models.recommended')}</Tag>}>
      {state === 'absent' && (
        <DownloadButton bytes={bytes} primary={recommended} onClick={() => downloadAndChoose(id, choice)} />
      )}
      {state === 'downloading' && <Button onClick={() => models.cancel(id)}>{i18n.t('common.cancel')}</Button>}
      {state === 'paused' && <Button onClick={() => downloadAndChoose(id, choice)}>{i18n.t('common.resume')}</Button>}
      {state === 'ready' && (
        <UseButton id={id} name={name} choice={{ ...choice, choose: () => downloadAndChoose(id, choice) }} />
      )}
      {(state === 'paused' || state === 'ready') && (
        <DialogButton
          look="quiet"
          text={i18n.t('models.delete')}
          title={i18n.t('models.deleteTitle', { name })}
          confirm={i18n.t('models.delete')}
          onConfirm={remove}
        >
          <p>{i18n.t('models.deleteText', { size: formatBytes(received) })}</p>
        </DialogButton>
      )}
      {partial && <progress value={received} max={bytes} aria-label={name} />}
      <Fault cause={model.problem} />
    </ModelRow>
  );
}
