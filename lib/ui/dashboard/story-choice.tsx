import { i18n } from '#i18n';
import type { FileStory } from '../../story/files';
import { Button } from '../base/button';
import { Dialog } from '../base/dialog';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import styles from './dashboard.module.css';
import { SearchedList } from './searched-list';

const OPENING = 120;

export interface Choice {
  /** The file's name. */
  name: string;
  stories: FileStory[];
  /** Called with no story if the writer chooses none. */
  answer(story?: FileStory): void;
}

/** Many chats have the same title or none, so each shows how it opens and how it ends. */
const glimpse = ({ passages }: FileStory) =>
  [...new Set([passages[0], passages.at(-1)])].map((passage) => passage?.text.slice(0, OPENING)).join(' … ');

export function StoryChoice({ name, stories, answer }: Choice) {
  return (
    <Dialog title={i18n.t('library.chooseTitle')} onClose={() => answer()}>
      <p>{i18n.t('library.chooseText', { name })}</p>
      <SearchedList
        items={stories}
        label={i18n.t('library.chooseTitle')}
        searchLabel={i18n.t('library.chooseSearch')}
        wordsOf={(story) => `${story.title} ${glimpse(story)}`}
      >
        {(story) => (
          <li key={story.source} class={styles.entry}>
            <div class={layout.tight}>
              <bdi class={styles.title}>{story.title}</bdi>
              {story.fault ? (
                <small>{story.fault.message}</small>
              ) : (
                <small>
                  {formatCount('passages', story.passages.length)} · <bdi>{glimpse(story)}</bdi>
                </small>
              )}
            </div>
            <Button
              disabled={story.fault !== undefined}
              label={`${i18n.t('library.importConfirm')} ${story.title}`}
              onClick={() => answer(story)}
            >
              {i18n.t('library.importConfirm')}
            </Button>
          </li>
        )}
      </SearchedList>
    </Dialog>
  );
}
