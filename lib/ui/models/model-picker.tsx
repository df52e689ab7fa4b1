import { FolderOpen } from 'lucide-preact';
import { i18n } from '#i18n';
import { models } from '../../engines/client';
import type { ModelsView } from '../../engines/view';
import { FileButton } from '../base/button';
import { Fold } from '../base/fold';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { useScope } from '../settings/use-scope';
import { HuggingFaceSearch } from './hugging-face-search';
import { LocalModelRow, ModelRow, UseButton } from './model-row';
import styles from './models.module.css';
import { ReadingTest } from './reading-test';
import { ServerForm, ServerRow } from './servers';
import type { Choice } from './use-models';

/** Gets models, and chooses the one that stories use unless they have their own. */
export function ModelPicker({ view }: { view: ModelsView | undefined }) {
  const scope = useScope();
  if (!view || !scope) return <p class={layout.empty}>{i18n.t('models.looking')}</p>;

  const { device, recommended, servers, status } = view;
  const choice: Choice = { chosen: scope.resolved.model, choose: (model) => scope.set({ model }) };
  const arriving = view.models.some(({ id, state }) => id === choice.chosen && state !== 'ready');
  const drafts = i18n.t('models.draftsOnly');

  return (
    <div class={layout.stack}>
      <p>{device.gpu ? i18n.t('models.gpu', { gpu: device.gpu }) : i18n.t('models.noGpu')}</p>
      <ul class={styles.list} aria-label={i18n.t('nav.models')}>
        <ModelRow name={drafts} about={i18n.t('models.draftsAbout')}>
          <UseButton id="" name={drafts} choice={choice} />
        </ModelRow>
        {view.models.map((model) => (
          <LocalModelRow key={model.id} model={model} recommended={model.id === recommended} choice={choice} />
        ))}
        {servers.map((server) => (
          <ServerRow key={server.url} server={server} choice={choice} />
        ))}
      </ul>
      {status?.fellBack && status.id === choice.chosen && <Notice tone="caution">{status.fellBack}</Notice>}
      {choice.chosen && !arriving && <ReadingTest key={choice.chosen} model={choice.chosen} />}
      <div>
        <Fold title={i18n.t('server.title')} aside={i18n.t('server.aside')} startsOpen={!device.gpu && !choice.chosen}>
          <ServerForm choice={choice} />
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
