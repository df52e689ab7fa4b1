import { Pencil, X } from 'lucide-preact';
import { i18n } from '#i18n';
import type { Note } from '../../memory/marks';
import { DialogButton } from '../base/dialog';
import { Labelled } from '../base/form';
import layout from '../base/layout.module.css';
import { act } from '../use-view';

/** For a screen reader, which would otherwise read a whole page of lore for each button. */
export const shortName = ({ title, text }: Note) => title || text.slice(0, 200);

export function NoteButtons({ story, note }: { story: string; note: Note }) {
  const { id, text, triggers = [] } = note;
  const name = shortName(note);
  return (
    <>
      <DialogButton
        look="quiet"
        icon={Pencil}
        label={i18n.t('common.editNamed', { name })}
        title={i18n.t('notes.editTitle')}
        confirm={i18n.t('common.save')}
        onConfirm={(typed) => act(story, { type: 'set-note', id, text: typed('text'), triggers: typed('triggers') })}
      >
        <textarea name="text" dir="auto" aria-label={i18n.t('notes.note')} defaultValue={text} />
        <Labelled label={i18n.t('notes.triggers')}>
          <input name="triggers" dir="auto" autocomplete="off" defaultValue={triggers.join(', ')} />
        </Labelled>
      </DialogButton>
      <DialogButton
        look="quiet"
        icon={X}
        label={i18n.t('common.removeNamed', { name })}
        title={i18n.t('notes.removeTitle')}
        confirm={i18n.t('common.remove')}
        onConfirm={() => act(story, { type: 'remove-mark', id })}
      >
        <p class={layout.prose}>{text}</p>
      </DialogButton>
    </>
  );
}
