import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { LibraryItem } from '../../protocol/views';
import { Labelled } from '../base/form';
import { formatCount, formatMoment } from '../base/format';
import layout from '../base/layout.module.css';
import { useView } from '../use-view';

export function originName(origin: string): string {
  if (origin === 'file' || origin === 'sample') return i18n.t(`library.origin.${origin}`);
  return origin.replace(/^https?:\/\//, '');
}

export const titleOf = ({ title }: { title: string }) => title.trim() || i18n.t('story.untitled');

interface Props {
  label: string;
  offer(story: LibraryItem): boolean;
  /** What choosing none of them is called, where that is an answer. */
  none?: string;
}

/** A form's field named `story`, for choosing one from the library. */
export function StoryPicker({ label, offer, none }: Props) {
  const stories = useView(() => ask('library'), [])?.filter(offer);
  if (!stories) return null;
  if (stories.length === 0 && !none) return <p class={layout.empty}>{i18n.t('library.noOther')}</p>;
  return (
    <Labelled label={label}>
      <select name="story">
        {none && <option value="">{none}</option>}
        {stories.map((story) => (
          <option key={story.id} value={story.id}>
            {titleOf(story)} ({originName(story.origin)}, {formatCount('passages', story.passages)},{' '}
            {formatMoment(story.updatedAt)})
          </option>
        ))}
      </select>
    </Labelled>
  );
}
