import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { models } from '../../engines/client';
import type { HuggingFaceFile } from '../../engines/view';
import { Button } from '../base/button';
import { Form, Labelled } from '../base/form';
import layout from '../base/layout.module.css';
import { DownloadButton, downloadAndChoose, ModelRow } from './model-row';
import styles from './models.module.css';
import type { Choice } from './use-models';

export function HuggingFaceSearch({ choice }: { choice: Choice }) {
  const [files, setFiles] = useState<HuggingFaceFile[]>([]);

  async function find(name: string) {
    setFiles([]);
    setFiles(await models.findOnHuggingFace(name));
  }

  async function download(id: string) {
    await downloadAndChoose(id, choice);
    setFiles([]);
  }

  return (
    <>
      <Form onSubmit={(typed) => find(typed('name'))}>
        <div class={layout.inline}>
          <Labelled label={i18n.t('hub.name')}>
            <input name="name" placeholder="Qwen/Qwen3-4B-GGUF" required spellcheck={false} />
          </Labelled>
          <Button>{i18n.t('hub.find')}</Button>
        </div>
      </Form>
      {files.length > 0 && (
        <ul class={styles.list}>
          {files.map(({ id, name, bytes }, index) => (
            <ModelRow key={id} name={name} about={index === 0 && files.length > 1 ? i18n.t('hub.best') : ''}>
              <DownloadButton bytes={bytes} primary={index === 0} onClick={() => download(id)} />
            </ModelRow>
          ))}
        </ul>
      )}
    </>
  );
}
