import { Download, FolderOpen } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { InputError } from '../../errors';
import type { NotesImport } from '../../memory/waiting/import';
import { ask } from '../../protocol/requests';
import type { LibraryItem } from '../../protocol/views';
import { LONGEST_NAME } from '../../store/story-name';
import type { FileStory } from '../../story/files';
import { STORY_EXTENSIONS } from '../../story/files/extensions';
import { Button, FileButton } from '../base/button';
import { DialogButton } from '../base/dialog';
import { Labelled } from '../base/form';
import { formatBytes, formatCount, formatMoment } from '../base/format';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { dashboardUrl } from '../pages';
import { ImportNotes, notesIn } from '../story/import-notes';
import { originName, titleOf } from '../story/story-picker';
import { transfer } from '../transfer';
import { refresh, tell, useView } from '../use-view';
import styles from './dashboard.module.css';
import { ExportButton, saveBackup } from './export';
import { SearchedList } from './searched-list';
import { type Choice, StoryChoice } from './story-choice';

/** The refusals of a file that is no story, but has notes for one. */
const LORE = ['file.isLorebook', 'file.isWorldInfo', 'file.isStoryCards'];

export function Library() {
  const stories = useView(() => ask('library'), []);
  const [outcome, setOutcome] = useState('');
  const [choice, setChoice] = useState<Choice>();
  const [notes, setNotes] = useState<{ file: NotesImport; story?: string }>();

  async function take(file: File) {
    const choose = (found: FileStory[]) =>
      new Promise<FileStory | undefined>((answer) => setChoice({ name: file.name, stories: found, answer })).finally(
        () => setChoice(undefined),
      );
    setOutcome(i18n.t('library.importing', { name: file.name }));
    const result = await transfer()
      .then(({ importFile }) => importFile(file, { choose }))
      .catch(async (error) => {
        if (!(error instanceof InputError && LORE.includes(error.code))) throw error;
        setNotes({ file: await notesIn(file) });
      })
      .finally(() => setOutcome(''));
    if (!result) return;
    if (result.kind === 'story') {
      const isSummarised = /\.jsonl$/i.test(file.name) && (await file.text()).includes('"qvink_memory"');
      const summaries = isSummarised && (await notesIn(file).catch(() => undefined));
      return summaries
        ? setNotes({ file: summaries, story: result.story })
        : location.assign(dashboardUrl(result.story));
    }
    await refresh();
    const counts = {
      stories: formatCount('stories', result.stories),
      summaries: formatCount('summaries', result.summaries),
    };
    setOutcome(i18n.t('library.imported', counts));
  }

  function leave(imported?: string) {
    const story = imported ?? notes?.story;
    setNotes(undefined);
    if (story) location.assign(dashboardUrl(story, imported && 'notes'));
  }

  return (
    <>
      <div class={layout.row}>
        <FileButton look="primary" icon={FolderOpen} accept={`${STORY_EXTENSIONS},.lorebook`} onFile={take}>
          {i18n.t('library.import')}
        </FileButton>
        <Button icon={Download} disabled={!stories?.length} onClick={() => saveBackup()}>
          {i18n.t('library.exportAll')}
        </Button>
      </div>
      <small role="status">{outcome || i18n.t('library.importAbout')}</small>
      {stories?.length === 0 && <p class={layout.empty}>{i18n.t('library.empty')}</p>}
      {stories && (
        <SearchedList
          items={stories}
          label={i18n.t('nav.library')}
          searchLabel={i18n.t('library.search')}
          wordsOf={(story) => `${titleOf(story)} ${originName(story.origin)}`}
        >
          {(story) => <Shelved key={story.id} story={story} />}
        </SearchedList>
      )}
      {notes && <ImportNotes {...notes} onClose={leave} />}
      {choice && <StoryChoice {...choice} />}
    </>
  );
}

function Shelved({ story }: { story: LibraryItem }) {
  const title = titleOf(story);
  const size = i18n.t('models.onDisk', { size: formatBytes(story.bytes) });
  const facts = [
    originName(story.origin),
    formatCount('passages', story.passages),
    size,
    formatMoment(story.updatedAt),
  ];
  return (
    <li class={styles.entry}>
      <div class={layout.tight}>
        <div>
          <a class={styles.title} href={dashboardUrl(story.id)}>
            <bdi>{title}</bdi>
          </a>{' '}
          {story.open && <Tag tone="good">{i18n.t('library.open')}</Tag>}
        </div>
        <small>{facts.join(' · ')}</small>
      </div>
      <div class={layout.row}>
        <DialogButton
          look="quiet"
          text={i18n.t('library.rename')}
          label={i18n.t('library.renameNamed', { title })}
          title={i18n.t('library.renameTitle', { title })}
          confirm={i18n.t('library.rename')}
          onConfirm={(typed) => tell('rename', { story: story.id, name: typed('name') })}
        >
          <Labelled label={i18n.t('library.name')}>
            <input name="name" dir="auto" autocomplete="off" maxLength={LONGEST_NAME} defaultValue={story.title} />
          </Labelled>
          <small>{i18n.t('library.nameAbout')}</small>
        </DialogButton>
        <ExportButton story={story} />
        <DialogButton
          look="quiet"
          text={i18n.t('library.forget')}
          label={i18n.t('library.forgetNamed', { title })}
          title={i18n.t('library.forgetTitle', { title })}
          confirm={i18n.t('library.forget')}
          onConfirm={() => tell('forget', { story: story.id })}
        >
          <p>{i18n.t('library.forgetText')}</p>
          {story.open && <p>{i18n.t('library.forgetOpen')}</p>}
        </DialogButton>
      </div>
    </li>
  );
}
