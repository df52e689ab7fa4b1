import { Undo2 } from 'lucide-preact';
import { Fragment } from 'preact';
import { i18n } from '#i18n';
import { modelName } from '../../engines/model-id';
import { ask } from '../../protocol/requests';
import { Button } from '../base/button';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { Fault } from '../base/notice';
import { isDraftsOnly } from '../settings/use-scope';
import { NextTurn } from '../story/next-turn';
import { Work } from '../story/story-status';
import { useView } from '../use-view';
import { SampleChanges } from './sample-changes';
import { SAMPLE_STORY } from './sample-story';
import { useSample, WINDOW_PARAGRAPHS } from './use-sample';
import styles from './welcome.module.css';

/** The sample story beside its memory. It goes through the same library as any other story. */
export function Sample() {
  const { story, paragraphs, fault, canUndo, edit, leave, undo } = useSample();
  return (
    <>
      <div class={styles.book}>
        <section class={layout.stack} aria-labelledby="sample-title">
          <div class={layout.spread}>
            <h3 id="sample-title">{SAMPLE_STORY.title}</h3>
            <Button look="quiet" icon={Undo2} disabled={!canUndo} onClick={undo}>
              {i18n.t('welcome.undo')}
            </Button>
          </div>
          <div class={styles.leaf}>
            {paragraphs.map((text, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: paragraphs are edited in place, and never move.
              <Fragment key={index}>
                {index === paragraphs.length - WINDOW_PARAGRAPHS && (
                  <p class={`${styles.edge} ${layout.eyebrow}`}>{i18n.t('welcome.window')}</p>
                )}
                <p class={`${styles.speaker} ${layout.eyebrow}`} data-by={SAMPLE_STORY.passages[index]?.by}>
                  {SAMPLE_STORY.passages[index]?.speaker}
                </p>
                <div class={styles.paragraph} data-text={text}>
                  <textarea
                    rows={1}
                    value={text}
                    spellcheck={false}
                    aria-label={i18n.t('story.passage', { first: index + 1 })}
                    onInput={(event) => edit(index, event.currentTarget.value)}
                    onBlur={leave}
                  />
                </div>
              </Fragment>
            ))}
          </div>
          <Fault cause={fault} />
        </section>
        {story !== undefined && <SampleMemory story={story} />}
      </div>
      <SampleChanges />
    </>
  );
}

function SampleMemory({ story }: { story: string }) {
  const view = useView(() => ask('story', { story }), [], story);
  return (
    <section class={layout.stack} aria-labelledby="sample-memory">
      <div class={layout.spread}>
        <h3 id="sample-memory">{i18n.t('welcome.memory')}</h3>
        {view && <small>{i18n.t('welcome.from', { tokens: formatCount('tokens', view.coverage.storyTokens) })}</small>}
      </div>
      {view && (
        <small>
          {isDraftsOnly(view)
            ? i18n.t('welcome.byDrafts')
            : i18n.t('welcome.byModel', { model: modelName(view.settings.model) })}
        </small>
      )}
      {view?.status.code === 'summarising' && <Work progress={view.progress} />}
      <NextTurn story={story} example={i18n.t('welcome.exampleTurn')} />
    </section>
  );
}
