import { FolderOpen } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import type { NotesImport } from '../../memory/waiting/import';
import type { WaitingNotesView, WaitingNoteView } from '../../protocol/notes-view';
import { ask } from '../../protocol/requests';
import { Button, FileButton } from '../base/button';
import { DialogButton } from '../base/dialog';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { SearchBox } from '../base/search-box';
import { ImportNotes, notesIn } from '../story/import-notes';
import { passageRange } from '../story/passages';
import { act, useView } from '../use-view';
import styles from './dashboard.module.css';
import { NoteButtons, shortName } from './note-buttons';
import { Part } from './part';

const PAGE = 10;

export function WaitingNotes({ story }: { story: string }) {
  const [query, setQuery] = useState('');
  const [count, setCount] = useState(PAGE);
  const [file, setFile] = useState<NotesImport>();
  const view = useView(() => ask('waitingNotes', { story, query, count }), [query, count], story);
  if (!view) return null;
  const { total, found, notes, imports } = view;
  return (
    <Part title={i18n.t('notes.waiting')} about={i18n.t('notes.waitingAbout')}>
      {total === 0 && <p class={layout.empty}>{i18n.t('notes.noWaiting')}</p>}
      {(query !== '' || total > PAGE) && <SearchBox label={i18n.t('notes.search')} query={query} onType={setQuery} />}
      {total > 0 && found === 0 && <p class={layout.empty}>{i18n.t('timeline.noHits')}</p>}
      <ul class={layout.ruled} hidden={found === 0} aria-label={i18n.t('notes.waiting')}>
        {notes.map((note) => (
          <WaitingNote key={note.id} story={story} note={note} />
        ))}
      </ul>
      <div class={layout.row}>
        {found > count && <Button onClick={() => setCount(count * 3)}>{i18n.t('common.showMore')}</Button>}
        <FileButton
          icon={FolderOpen}
          accept=".json,.lorebook,.jsonl"
          onFile={(chosen) => notesIn(chosen).then(setFile)}
        >
          {i18n.t('notes.import')}
        </FileButton>
      </div>
      <small>{i18n.t('notes.importAbout')}</small>
      <Imports story={story} imports={imports} />
      {file && <ImportNotes file={file} story={story} onClose={() => setFile(undefined)} />}
    </Part>
  );
}

function WaitingNote({ story, note }: { story: string; note: WaitingNoteView }) {
  const { id, text, title, triggers = [], always, off, passage, isLong } = note;
  const waitsFor = triggers.length > 0 && i18n.t('notes.waitsFor', { triggers: triggers.join(', ') });
  const about = [
    title,
    typeof passage === 'number' && passageRange({ from: passage, to: passage + 1 }),
    always ? i18n.t('notes.always') : waitsFor || i18n.t('notes.noTriggers'),
  ];
  const verb = i18n.t(off ? 'notes.switchOn' : 'notes.switchOff');
  return (
    <li class={styles.entry}>
      <div>
        <p class={layout.prose} dir="auto">
          {text}
        </p>
        {off && <Tag>{i18n.t('notes.off')}</Tag>}
        {passage === 'gone' && <Tag tone="caution">{i18n.t('notes.messageGone')}</Tag>}{' '}
        {isLong && <Tag tone="caution">{i18n.t('notes.long')}</Tag>} <small>{about.filter(Boolean).join(' · ')}</small>
      </div>
      <div class={layout.row}>
        <Button
          look="quiet"
          label={`${verb}: ${shortName(note)}`}
          onClick={() => act(story, { type: 'switch-note', id, on: off === true })}
        >
          {verb}
        </Button>
        <NoteButtons story={story} note={note} />
      </div>
    </li>
  );
}

function Imports({ story, imports }: { story: string; imports: WaitingNotesView['imports'] }) {
  return (
    <ul class={layout.ruled} hidden={imports.length === 0} aria-label={i18n.t('notes.imports')}>
      {imports.map(({ name, notes }) => {
        const words = { name, notes: formatCount('notes', notes) };
        return (
          <li key={name} class={styles.entry}>
            <span>{i18n.t('notes.importedFrom', words)}</span>
            <DialogButton
              text={i18n.t('notes.undoImport')}
              label={`${i18n.t('notes.undoImport')}: ${name}`}
              title={i18n.t('notes.undoTitle')}
              confirm={i18n.t('common.remove')}
              onConfirm={() => act(story, { type: 'undo-import', name })}
            >
              <p>{i18n.t('notes.undoText', words)}</p>
            </DialogButton>
          </li>
        );
      })}
    </ul>
  );
}
