// What a story took for its past, each with the way to say otherwise.
import { Fragment } from 'preact';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { Notice } from '../../protocol/status';
import type { StoryView } from '../../protocol/views';
import { Button } from '../base/button';
import { formatCount } from '../base/format';
import { tell, useView } from '../use-view';
import { titleOf } from './story-picker';

type Of<Code extends Notice['code']> = Extract<Notice, { code: Code }>;

export function HiddenNotice({ story, remembered, leftOut }: Of<'hidden'> & { story: StoryView }) {
  const isDetected = story.settings.hiddenMessages === 'detect';
  const choose = (hiddenMessages: 'remember' | 'ignore') => () =>
    tell('changeSettings', { story: story.id, set: { hiddenMessages } });
  return (
    <>
      {remembered > 0 && <p>{i18n.t(isDetected ? 'past.putAway' : 'past.remembered', remembered)}</p>}
      {leftOut > 0 && <p>{i18n.t('past.leftOut', leftOut)}</p>}
      {leftOut > 0 ? (
        <Button onClick={choose('remember')}>{i18n.t('past.remember')}</Button>
      ) : (
        <Button onClick={choose('ignore')}>{i18n.t('past.leaveOut')}</Button>
      )}
    </>
  );
}

export function ForkNotice({ story, from, marks, later, settings, past, off }: Of<'forked'> & { story: string }) {
  const parent = useView(async () => ({ title: (await ask('title', { story: from })) ?? '' }), [from], from);
  if (!parent) return null;
  const title = titleOf(parent);
  const taken = [
    marks > 0 && i18n.t('past.marks', marks),
    settings > 0 && i18n.t('past.settings', settings),
    past > 0 && i18n.t('past.passages', { passages: formatCount('passages', past) }),
  ].filter((part) => part !== false);
  return (
    <>
      {off && <p>{i18n.t('past.forkedOff', { title })}</p>}
      {taken.length > 0 && (
        <p>{i18n.t('past.forked', { title, taken: new Intl.ListFormat(i18n.t('language')).format(taken) })}</p>
      )}
      {later > 0 && <p>{i18n.t('past.later', later)}</p>}
      {off && (
        <Button onClick={() => tell('changeSettings', { story, set: { enabled: true } })}>
          {i18n.t('past.turnOn')}
        </Button>
      )}
    </>
  );
}

export function ContinuedNotice({ story, from }: Of<'continued'> & { story: string }) {
  return from.map((other) => (
    <Fragment key={other.story}>
      <p>{i18n.t('past.continued', { title: titleOf(other) })}</p>
      <Button onClick={() => tell('undoContinue', { story, from: other.story })}>{i18n.t('past.undo')}</Button>
    </Fragment>
  ));
}
