import { i18n } from '#i18n';
import type { NodeView, StoryView } from '../../protocol/views';
import { Button } from '../base/button';
import { Form, Labelled } from '../base/form';
import layout from '../base/layout.module.css';
import { useUnsaved } from '../base/use-unsaved';
import { SettingField } from '../settings/setting-field';
import { useScope } from '../settings/use-scope';
import { act } from '../use-view';
import { useSaveEdit } from './use-save-edit';

export function RollingBox({ story, node }: { story: StoryView; node: NodeView }) {
  const scope = useScope(story);
  // An edit stands for the summary that the writer began from, even if a newer one arrives while they type.
  const [edit, setEdit] = useUnsaved<{ node: NodeView; text: string }>(`${story.id} rolling`);
  const saveEdit = useSaveEdit(story.id);

  async function save() {
    if (edit) await saveEdit(edit.node, edit.text);
    setEdit(undefined);
  }

  return (
    <div class={`${layout.card} ${layout.tight}`} data-unsaved={edit && true}>
      <Form onSubmit={save}>
        <Labelled label={i18n.t('rolling.title')}>
          <textarea
            rows={8}
            dir="auto"
            value={edit?.text ?? node.text}
            onInput={(event) => setEdit({ node: edit?.node ?? node, text: event.currentTarget.value })}
          />
        </Labelled>
        <div class={layout.row}>
          <Button look="primary" disabled={!edit}>
            {i18n.t('common.save')}
          </Button>
          {edit ? (
            <Button onClick={() => setEdit(undefined)}>{i18n.t('rolling.discard')}</Button>
          ) : (
            <Button onClick={() => act(story.id, { type: 'restore-previous' })}>{i18n.t('rolling.restore')}</Button>
          )}
        </div>
      </Form>
      {scope && <SettingField name="rollingPaused" scope={scope} />}
    </div>
  );
}
