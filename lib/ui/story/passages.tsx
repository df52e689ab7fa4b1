import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { PassageView } from '../../protocol/views';
import type { Line } from '../../summarize/task';
import { Button } from '../base/button';
import { Dialog } from '../base/dialog';
import { formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { act, useView } from '../use-view';
import { LeftOutParts } from './left-out-parts';
import styles from './story.module.css';

const PAGE = 30;
/** A whole novel can be pasted as one passage, and laying that out would freeze the page. */
const LONGEST_SHOWN = 20_000;

interface Stretch {
  story: string;
  from: number;
  to: number;
}

/** Passages are numbered from 1 wherever the writer sees them. */
export function passageRange({ from, to }: Omit<Stretch, 'story'>): string {
  const first = formatNumber(from + 1);
  if (to - from <= 1) return i18n.t('story.passage', { first });
  return i18n.t('story.passageRange', { first, last: formatNumber(to) });
}

/** The story's own text as memory reads it, a page at a time. */
export function Passages({ story, from, to }: Stretch) {
  const [shown, setShown] = useState(PAGE);
  const end = Math.min(to, from + shown);
  const passages = useView(() => ask('passages', { story, from, to: end }), [from, end], story);
  return (
    <div class={layout.stack}>
      <PassageList story={story} passages={passages ?? []} />
      {end < to && <Button onClick={() => setShown(shown + PAGE)}>{i18n.t('common.showMore')}</Button>}
    </div>
  );
}

interface ListProps {
  story: string;
  passages: readonly PassageView[];
  showsLeftOut?: boolean;
}

export function PassageList({ story, passages, showsLeftOut }: ListProps) {
  return (
    <ol class={styles.passages}>
      {passages.map(({ index, speaker, text, leftOut }) => (
        <li key={index}>
          <small>{formatNumber(index + 1)}</small>
          <p class={layout.prose} dir="auto">
            {speaker && <b>{speaker}: </b>}
            {text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text}
          </p>
          {leftOut.length > 0 && <LeftOutParts story={story} parts={leftOut} startsOpen={showsLeftOut} />}
        </li>
      ))}
    </ol>
  );
}

/** A sentence, with a footnote mark that opens the passage behind it. */
export function Sentence({ story, line, tabbable = true }: { story: string; line: Line; tabbable?: boolean }) {
  const { passage } = line;
  // The mark holds on to the last character, so that it never starts a line.
  const last = Math.max(0, line.text.search(/.$/u));
  const [open, setOpen] = useState(false);
  const stretch = { from: passage, to: passage + 1 };
  return (
    <>
      {line.text.slice(0, last)}
      <span class={styles.held}>
        {line.text.slice(last)}
        <button
          type="button"
          class={styles.source}
          tabIndex={tabbable ? 0 : -1}
          aria-label={passageRange(stretch)}
          aria-haspopup="dialog"
          onClick={() => setOpen(true)}
        >
          {formatNumber(passage + 1)}
        </button>
      </span>
      {open && (
        <Dialog
          title={passageRange(stretch)}
          confirm={i18n.t('notes.mark')}
          onConfirm={() => act(story, { type: 'add-plot-point', passage, text: line.text })}
          onClose={() => setOpen(false)}
        >
          <p class={layout.empty} dir="auto">
            {line.text}
          </p>
          <small>{i18n.t('story.support')}</small>
          <Passages story={story} {...stretch} />
        </Dialog>
      )}
    </>
  );
}
