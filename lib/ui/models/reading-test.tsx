import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { ReadingView } from '../../protocol/views';
import type { ReadingResult } from '../../summarize/reading-test';
import { Button } from '../base/button';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { openInTab } from '../pages';
import { tell, useView } from '../use-view';
import styles from './models.module.css';

interface Subject {
  model: string;
  story?: string;
}

/** How a model did in the reading test, and what the writer can do about it. */
export function ReadingTest(subject: Subject) {
  const view = useView(() => ask('readingTest', subject), [subject.model, subject.story]);
  if (!view) return null;
  const failed = view.state === 'tested' && !view.result.passed;
  return (
    <section aria-label={i18n.t('reading.title')} aria-live="polite">
      <Notice tone={view.state === 'fault' ? 'fault' : failed ? 'caution' : undefined}>
        <Outcome view={view} subject={subject} />
      </Notice>
    </section>
  );
}

function Outcome({ view, subject }: { view: ReadingView; subject: Subject }) {
  switch (view.state) {
    case 'untested':
      return (
        <>
          <p>{i18n.t('reading.untested')}</p>
          <Button onClick={() => tell('takeReadingTest', subject)}>{i18n.t('reading.take')}</Button>
        </>
      );
    case 'testing':
      return (
        <>
          <p>{i18n.t('status.testing', { model: view.model })}</p>
          <progress value={view.asked} max={view.total} aria-label={i18n.t('reading.title')} />
        </>
      );
    case 'fault':
      return (
        <>
          <p>{view.gaveUp ? i18n.t('reading.gaveUp', { detail: view.detail }) : view.detail}</p>
          <Button onClick={() => tell('retryModel', subject)}>{i18n.t('common.tryAgain')}</Button>
        </>
      );
    case 'tested': {
      const { passed, right, asked } = view.result;
      const score = { model: view.model, right, asked };
      if (passed) {
        return (
          <>
            <p>{i18n.t('reading.passed', score)}</p>
            <Retake {...subject} />
          </>
        );
      }
      if (view.usedAnyway) {
        return (
          <>
            <p>{i18n.t('reading.usedAnyway', score)}</p>
            <div class={layout.row}>
              <Button onClick={() => tell('useAnyway', { ...subject, use: false })}>{i18n.t('reading.stop')}</Button>
              <Retake {...subject} />
            </div>
          </>
        );
      }
      // With a story, its status already shows the mistake and the way on.
      if (subject.story !== undefined) return <p>{i18n.t('status.failedTest', score)}</p>;
      return (
        <>
          <p>{i18n.t('status.failedTest', score)}</p>
          <Mistake result={view.result} />
          <p>{i18n.t('reading.advice')}</p>
          <AfterFailure {...subject} />
        </>
      );
    }
  }
}

function Retake(subject: Subject) {
  return <Button onClick={() => tell('takeReadingTest', subject)}>{i18n.t('reading.retake')}</Button>;
}

export function Mistake({ result: { mistake } }: { result: ReadingResult }) {
  if (!mistake) return null;
  const { passage, question, answer, expected } = mistake;
  return (
    <blockquote class={styles.mistake}>
      <p>
        {passage} <em>{question}</em>
      </p>
      <small>{i18n.t('reading.mistake', { answer: answer.trim(), expected })}</small>
    </blockquote>
  );
}

export function AfterFailure(subject: Subject) {
  return (
    <div class={layout.row}>
      {subject.story !== undefined && (
        <Button look="primary" onClick={() => openInTab(subject.story, 'models')}>
          {i18n.t('reading.stronger')}
        </Button>
      )}
      <Retake {...subject} />
      <Button onClick={() => tell('useAnyway', { ...subject, use: true })}>{i18n.t('reading.useAnyway')}</Button>
    </div>
  );
}
