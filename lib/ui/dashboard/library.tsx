import { Download, FolderOpen } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { LibraryItem } from '../../protocol/views';
import { STORY_EXTENSIONS } from '../../story/files/extensions';
import { Button, FileButton } from '../base/button';
import { DialogButton } from '../base/dialog';
import { formatBytes, formatCount, formatMoment } from '../base/format';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { SearchBox } from '../base/search-box';
import { dashboardUrl } from '../pages';
import { originName, titleOf } from '../story/story-picker';
import { transfer } from '../transfer';
import { refresh, tell, useView } from '../use-view';
import styles from './dashboard.module.css';
import { ExportButton, saveBackup } from './export';

const PAGE = 30;
/** With fewer stories, all are in sight. */
const WORTH_SEARCHING = 10;

export function Library() {
  const stories = useView(() => ask('library'), []);
  const [outcome, setOutcome] = useState('');

  async function take(file: File) {
    setOutcome(i18n.t('library.importing', { name: file.name }));
    const result = await transfer()
      .then(({ importFile }) => importFile(file))
      .finally(() => setOutcome(''));
    if (result.kind === 'story') return location.assign(dashboardUrl(result.story));
    await refresh();
    const counts = {
      stories: formatCount('stories', result.stories),
      summaries: formatCount('summaries', result.summaries),
    };
    setOutcome(i18n.t('library.imported', counts));
  }

  return (
    <>
      <div class={layout.row}>
        <FileButton look="primary" icon={FolderOpen} accept={STORY_EXTENSIONS.join()} onFile={take}>
          {i18n.t('library.import')}
        </FileButton>
        <Button icon={Download} disabled={!stories?.length} onClick={() => saveBackup()}>
          {i18n.t('library.exportAll')}
        </Button>
      </div>
      <small role="status">{outcome || i18n.t('library.importAbout')}</small>
      {stories?.length === 0 && <p class={layout.empty}>{i18n.t('library.empty')}</p>}
      {stories && <Shelf stories={stories} />}
    </>
  );
}

function Shelf({ stories }: { stories: LibraryItem[] }) {
  const [query, setQuery] = useState('');
  const [shown, setShown] = useState(PAGE);
  const words = folded(query).split(/\s+/).filter(Boolean);
  const found = stories.filter((story) =>
    words.every((word) => folded(`${titleOf(story)} ${originName(story.origin)}`).includes(word)),
  );
  return (
    <>
      {(query !== '' || stories.length >= WORTH_SEARCHING) && (
        <SearchBox label={i18n.t('library.search')} query={query} onType={setQuery} />
      )}
      {words.length > 0 && found.length === 0 && <p class={layout.empty}>{i18n.t('timeline.noHits')}</p>}
      <ul class={layout.ruled} aria-label={i18n.t('nav.library')}>
        {found.slice(0, shown).map((story) => (
          <Shelved key={story.id} story={story} />
        ))}
      </ul>
      {found.length > shown && <Button onClick={() => setShown(shown + PAGE)}>{i18n.t('common.showMore')}</Button>}
    </>
  );
}

const folded = (text: string) => text.normalize('NFKC').toLowerCase();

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
