import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { ExportFormat } from '../../protocol/views';
import { DialogButton } from '../base/dialog';
import layout from '../base/layout.module.css';
import { saveFile } from '../base/save-file';
import { titleOf } from '../story/story-picker';
import { transfer } from '../transfer';

const FORMATS = ['markdown', 'lorebook', 'worldInfo', 'storyCards'] satisfies ExportFormat[];

export async function saveBackup(story?: string): Promise<void> {
  const file = await (await transfer()).exportBackup(story);
  saveFile(file.name, file);
}

export function ExportButton({ story }: { story: { id: string; title: string } }) {
  const title = titleOf(story);

  async function save(chosen: string) {
    const format = FORMATS.find((other) => other === chosen);
    if (!format) return saveBackup(story.id);
    const { name, text } = await ask('exportMemory', { story: story.id, format });
    saveFile(name, text);
  }

  return (
    <DialogButton
      look="quiet"
      text={i18n.t('export.action')}
      label={i18n.t('export.named', { title })}
      title={i18n.t('export.title', { title })}
      confirm={i18n.t('export.confirm')}
      onConfirm={(typed) => save(typed('format'))}
    >
      <fieldset class={layout.tight}>
        <legend class={layout.unseen}>{i18n.t('export.format')}</legend>
        {(['backup', ...FORMATS] as const).map((format) => (
          <label key={format}>
            <input type="radio" name="format" value={format} defaultChecked={format === 'backup'} />{' '}
            {i18n.t(`export.${format}`)}
          </label>
        ))}
      </fieldset>
    </DialogButton>
  );
}
