import { FolderOpen } from 'lucide-preact';
import { i18n } from '#i18n';
import { models } from '../../engines/client';
import { modelName } from '../../engines/model-id';
import type { ModelsView } from '../../engines/view';
import { ask } from '../../protocol/requests';
import { Button, FileButton } from '../base/button';
import { Fold } from '../base/fold';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { useScope } from '../settings/use-scope';
import { tell, useView } from '../use-view';
import { HuggingFaceSearch } from './hugging-face-search';
import { LocalModelRow, ModelRow, UseButton } from './model-row';
import styles from './models.module.css';
import { ReadingTest } from './reading-test';
import { ProviderForm, ServerForm } from './server-form';
import { ServerRow } from './servers';
import { SiteModels } from './site-models';
import type { Choice } from './use-models';

/** Gets models, and chooses the one that stories use unless they have their own. */
export function ModelPicker({ view, story }: { view: ModelsView | undefined; story?: string }) {
  const scope = useScope();
  const next = useView(() => ask('nextModel'), []);
  if (!view || !scope) return <p class={layout.empty}>{i18n.t('models.looking')}</p>;

  const { device, recommended, servers, status } = view;
  const choice: Choice = { chosen: scope.resolved.model, next, choose: (model) => tell('chooseModel', { model }) };
  const tested = next ?? choice.chosen;
  const arriving = view.models.some(({ id, state }) => id === tested && state !== 'ready');
  const offersDownload = view.models.some(({ state }) => state === 'absent');
  const canRun = device.gpu !== undefined && view.models.length > 0;
  const drafts = i18n.t('models.draftsOnly');

  return (
    <div class={layout.stack}>
      {story !== undefined && <SiteModels story={story} />}
      <p>{canRun ? i18n.t('models.gpu', { gpu: device.gpu ?? '' }) : i18n.t('models.noGpu')}</p>
      {offersDownload && <Notice>{i18n.t('models.catalogueUnscored')}</Notice>}
      <ul class={styles.list} aria-label={i18n.t('nav.models')}>
        {view.models
          .toSorted((a, b) => Number(b.id === recommended) - Number(a.id === recommended))
          .map((model) => (
            <LocalModelRow key={model.id} model={model} recommended={model.id === recommended} choice={choice} />
          ))}
        {servers.map((server) => (
          <ServerRow key={server.url} server={server} choice={choice} />
        ))}
        {story === undefined && <ModelRow name={i18n.t('models.chats')} about={i18n.t('models.chatsAbout')} />}
        <ModelRow name={drafts} about={i18n.t('models.draftsAbout')}>
          <UseButton id="" name={drafts} choice={choice} />
        </ModelRow>
      </ul>
      {next && <OnTrial next={next} choice={choice} />}
      {status?.fellBack && status.id === choice.chosen && <Notice tone="caution">{status.fellBack}</Notice>}
      {tested && !arriving && <ReadingTest key={tested} model={tested} />}
      <div>
        <Fold title={i18n.t('server.title')} aside={i18n.t('server.aside')} startsOpen={!canRun && !choice.chosen}>
          <ServerForm choice={choice} />
        </Fold>
        <Fold title={i18n.t('provider.title')} aside={i18n.t('provider.aside')}>
          <ProviderForm />
        </Fold>
        <Fold title={i18n.t('hub.title')} aside={i18n.t('hub.aside')}>
          <HuggingFaceSearch choice={choice} />
        </Fold>
        <Fold title={i18n.t('models.file')} aside={i18n.t('models.fileAside')}>
          <FileButton
            icon={FolderOpen}
            accept=".gguf"
            onFile={async (file) => choice.choose(await models.addFile(file))}
          >
            {i18n.t('models.chooseFile')}
          </FileButton>
        </Fold>
      </div>
    </div>
  );
}

function OnTrial({ next, choice }: { next: string; choice: Choice }) {
  const names = { working: modelName(choice.chosen), next: modelName(next) };
  return (
    <Notice>
      <p>{i18n.t('models.waiting', names)}</p>
      <Button onClick={() => choice.choose(choice.chosen)}>{i18n.t('models.keep', { working: names.working })}</Button>
    </Notice>
  );
}
