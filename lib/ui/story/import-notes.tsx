import { useRef, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { InputError } from '../../errors';
import type { ImportTally, NotesImport } from '../../memory/waiting/import';
import { ask } from '../../protocol/requests';
import { checkStorySize } from '../../story/limits';
import { Button } from '../base/button';
import { Dialog } from '../base/dialog';
import { Labelled, type Typed } from '../base/form';
import { formatCount, formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { tell } from '../use-view';
import { StoryPicker } from './story-picker';

/** They are large, so no page loads them until a file is chosen. */
const readers = () => import('../../story/files/lore');

export async function notesIn(file: File): Promise<NotesImport> {
  checkStorySize(file.size);
  return (await readers()).readNotesFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

interface Props {
  file: NotesImport;
  /** Without it, the writer is asked which. */
  story?: string;
  /** With the story that the notes went into, unless the writer called it off. */
  onClose(story?: string): void;
}

/** Says what an import will do, and then what it did. */
export function ImportNotes({ file, story, onClose }: Props) {
  const outcome = useRef<ImportTally & { story: string }>(undefined);
  const [done, setDone] = useState(outcome.current);

  async function take(typed: Typed) {
    const into = story ?? typed('story');
    const names = { user: typed('user').trim(), char: typed('char').trim() };
    if (!into) throw new InputError('notes.noStory');
    outcome.current = { ...(await tell('importNotes', { story: into, file: { ...file, names } })), story: into };
  }

  if (!done) {
    return (
      <Dialog
        key="question"
        title={i18n.t('importNotes.title')}
        confirm={i18n.t('library.importConfirm')}
        onConfirm={take}
        onClose={() => (outcome.current ? setDone(outcome.current) : onClose())}
      >
        {'entries' in file ? <AboutLore {...file} /> : <AboutSummaries count={file.summaries.length} />}
        {story === undefined && <StoryPicker label={i18n.t('importNotes.into')} offer={() => true} />}
      </Dialog>
    );
  }
  return (
    <Dialog key="outcome" title={i18n.t('importNotes.doneTitle')} onClose={() => onClose(done.story)}>
      {(['added', 'off', 'known', 'unplaced'] as const).map(
        (what) =>
          (what === 'added' || done[what] > 0) && (
            <p key={what}>{i18n.t(`importNotes.${what}`, done[what], [formatNumber(done[what])])}</p>
          ),
      )}
      <small>{i18n.t('importNotes.undoAbout')}</small>
    </Dialog>
  );
}

function AboutLore({ name, entries }: Extract<NotesImport, { entries: unknown }>) {
  const hasMacros = entries.some(({ text, keys }) => /\{\{(?:user|char)\}\}|<(?:user|bot|char)>/i.test(text + keys));
  return (
    <>
      <p>{i18n.t('importNotes.lore', { name, entries: formatCount('entries', entries.length) })}</p>
      <p>{i18n.t('importNotes.seen')}</p>
      <p>{i18n.t('importNotes.unseen')}</p>
      {hasMacros && (
        <div class={layout.stack}>
          {(['user', 'char'] as const).map((who) => (
            <Labelled key={who} label={i18n.t('importNotes.nameFor', { macro: `{{${who}}}` })}>
              <input name={who} dir="auto" autocomplete="off" placeholder={i18n.t('importNotes.asInStory')} />
            </Labelled>
          ))}
        </div>
      )}
    </>
  );
}

function AboutSummaries({ count }: { count: number }) {
  return (
    <>
      <p>{i18n.t('importNotes.summaries', { summaries: formatCount('summaries', count) })}</p>
      <p>{i18n.t('importNotes.unchecked')}</p>
    </>
  );
}

export function MessageSummariesNotice({ story, summaries }: { story: string; summaries: number }) {
  const [file, setFile] = useState<NotesImport>();
  const read = async () => setFile((await readers()).summariesIn(await ask('summarisedMessages', { story })));
  return (
    <>
      <p>{i18n.t('importNotes.offer', { summaries: formatCount('summaries', summaries) })}</p>
      <Button onClick={read}>{i18n.t('importNotes.bring')}</Button>
      {file && <ImportNotes file={file} story={story} onClose={() => setFile(undefined)} />}
    </>
  );
}
