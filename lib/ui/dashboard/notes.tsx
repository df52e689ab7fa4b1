import { Hourglass, Pin, X } from 'lucide-preact';
import { i18n } from '#i18n';
import type { StoryView, TimelineView } from '../../protocol/views';
import { Button } from '../base/button';
import { Form, Labelled, type Typed } from '../base/form';
import layout from '../base/layout.module.css';
import { useUnsavedField } from '../base/use-unsaved';
import { passageRange } from '../story/passages';
import { act } from '../use-view';
import styles from './dashboard.module.css';
import { NoteButtons } from './note-buttons';
import { Part } from './part';
import { WaitingNotes } from './waiting-notes';

export function Notes({ story, view }: { story: StoryView; view: TimelineView }) {
  return (
    <div class={layout.loose}>
      <PinnedNotes story={story.id} notes={view.notes} />
      <WaitingNotes key={story.id} story={story.id} />
      <PlotPoints story={story.id} view={view} passages={story.coverage.passages} />
    </div>
  );
}

function PinnedNotes({ story, notes }: { story: string; notes: TimelineView['notes'] }) {
  const note = useUnsavedField(`${story} note`);
  const triggers = useUnsavedField(`${story} triggers`);
  const waits = triggers.field.value.trim() !== '';

  async function add(typed: Typed) {
    await act(story, { type: 'set-note', text: typed('text'), triggers: typed('triggers') });
    note.clear();
    triggers.clear();
  }

  return (
    <Part title={i18n.t('notes.title')} about={i18n.t('notes.about')}>
      <ul class={layout.ruled} hidden={notes.length === 0}>
        {notes.map((pinned) => (
          <li key={pinned.id} class={styles.entry}>
            <p class={layout.prose} dir="auto">
              {pinned.text}
            </p>
            <NoteButtons story={story} note={pinned} />
          </li>
        ))}
      </ul>
      <Form onSubmit={add}>
        <Labelled label={i18n.t('notes.new')}>
          <textarea name="text" dir="auto" required {...note.field} />
        </Labelled>
        <Labelled label={i18n.t('notes.triggers')}>
          <input name="triggers" dir="auto" autocomplete="off" {...triggers.field} />
        </Labelled>
        <Button icon={waits ? Hourglass : Pin}>{i18n.t(waits ? 'notes.addWaiting' : 'notes.pin')}</Button>
      </Form>
    </Part>
  );
}

function PlotPoints({ story, view, passages }: { story: string; view: TimelineView; passages: number }) {
  const points = [
    ...view.plotPoints.map(({ id, text, passage }) => {
      const by = id ? i18n.t('notes.yours') : i18n.t('notes.found');
      return { id, text, about: `${passageRange({ from: passage, to: passage + 1 })} · ${by}` };
    }),
    ...view.strandedPoints.map(({ id, text }) => ({ id, text, about: i18n.t('notes.stranded') })),
  ];

  const point = useUnsavedField(`${story} point`);
  const place = useUnsavedField(`${story} place`);

  async function mark(text: string, number: string) {
    await act(story, { type: 'add-plot-point', text, passage: Number(number || passages) - 1 });
    point.clear();
    place.clear();
  }

  return (
    <Part title={i18n.t('notes.points')} about={i18n.t('notes.pointsAbout')}>
      {points.length === 0 && <p class={layout.empty}>{i18n.t('notes.noPoints')}</p>}
      <ol class={layout.ruled} hidden={points.length === 0}>
        {points.map(({ id, text, about }) => (
          <li key={id ?? text} class={styles.entry}>
            <div>
              <p class={layout.prose} dir="auto">
                {text}
              </p>
              <small>{about}</small>
            </div>
            <Button
              look="quiet"
              icon={X}
              label={i18n.t('common.removeNamed', { name: text })}
              onClick={() => act(story, { type: 'remove-plot-point', id, text })}
            />
          </li>
        ))}
      </ol>
      <Form onSubmit={(typed) => mark(typed('text'), typed('passage'))}>
        <div class={layout.inline}>
          <Labelled label={i18n.t('notes.newPoint')}>
            <input name="text" dir="auto" required autocomplete="off" {...point.field} />
          </Labelled>
          <Labelled label={i18n.t('notes.atPassage')}>
            <input
              name="passage"
              type="number"
              min={1}
              max={passages}
              placeholder={String(passages)}
              {...place.field}
            />
          </Labelled>
        </div>
        <Button>{i18n.t('notes.mark')}</Button>
      </Form>
    </Part>
  );
}
