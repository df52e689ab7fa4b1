import { Pencil, Pin, PinOff, Strikethrough, Undo2, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { sourcesOf } from '../../memory/sources';
import type { FactView } from '../../protocol/facts-view';
import { isStanding } from '../../summarize/fact';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { SourcesButton } from '../story/sources';
import { act } from '../use-view';
import { FactFields, typedFact } from './fact-fields';
import styles from './facts.module.css';

interface Props {
  story: string;
  fact: FactView;
}

export function FactRow({ story, fact }: Props) {
  const { statement, text, kind, passages, state, original, mark = '' } = fact;
  return (
    <li class={styles.fact}>
      <div class={styles.words}>
        <p class={layout.prose} dir="auto">
          {state === 'struck' ? <s>{statement}</s> : statement}
        </p>
        {kind && isStanding(fact) && <Tag tone="caution">{i18n.t(`facts.kind.${kind}`)}</Tag>}
        {state && <Tag tone={state === 'struck' ? 'fault' : 'good'}>{i18n.t(`facts.state.${state}`)}</Tag>}
        {fact.isBlocked && <Tag tone="fault">{i18n.t('blocked.title')}</Tag>}
        <SourcesButton story={story} sources={sourcesOf(passages)} words={text} />
      </div>
      <Actions story={story} fact={fact} />
      {state === 'corrected' && original && (
        <div class={styles.former}>
          <small dir="auto">{i18n.t('facts.original', { text: withoutSubject(original, fact) })}</small>
          <Button
            look="quiet"
            label={i18n.t('facts.revertNamed', { name: text })}
            onClick={() => act(story, { type: 'remove-mark', id: mark })}
          >
            {i18n.t('facts.revert')}
          </Button>
        </div>
      )}
      <Replaced story={story} fact={fact} />
    </li>
  );
}

const withoutSubject = (text: string, { subject }: FactView) =>
  text.startsWith(`${subject}: `) ? text.slice(subject.length + 2) : text;

/** An action and its undoing are one button, so the keyboard's focus stays on it. */
function Actions({ story, fact }: Props) {
  const { text: name, state } = fact;
  const [isPinned, isStruck] = [state === 'pinned', state === 'struck'];
  return (
    <div class={styles.actions}>
      {(!state || isPinned) && (
        <Button
          look="quiet"
          icon={isPinned ? PinOff : Pin}
          label={i18n.t(isPinned ? 'facts.unpin' : 'facts.pin', { name })}
          onClick={() => act(story, { type: 'pin-fact', fact, pinned: !isPinned })}
        />
      )}
      {!isStruck && (
        <DialogButton
          look="quiet"
          icon={Pencil}
          label={i18n.t('facts.correct', { name })}
          title={i18n.t('facts.correctTitle')}
          confirm={i18n.t('common.save')}
          onConfirm={(typed) => act(story, { type: 'correct-fact', fact, text: typedFact(typed) })}
        >
          <FactFields fact={fact} />
        </DialogButton>
      )}
      {state === 'added' ? (
        <DialogButton
          look="quiet"
          icon={X}
          label={i18n.t('common.removeNamed', { name })}
          title={i18n.t('facts.removeTitle')}
          confirm={i18n.t('common.remove')}
          onConfirm={() => act(story, { type: 'strike-fact', fact })}
        >
          <p class={layout.prose} dir="auto">
            {name}
          </p>
          <small>{i18n.t('facts.removeText')}</small>
        </DialogButton>
      ) : (
        <Button
          look="quiet"
          icon={isStruck ? Undo2 : Strikethrough}
          label={i18n.t(isStruck ? 'facts.unstrike' : 'facts.strike', { name })}
          // Unpinning lifts a strike, and keeps any correction that was made before it.
          onClick={() =>
            act(story, isStruck ? { type: 'pin-fact', fact, pinned: false } : { type: 'strike-fact', fact })
          }
        />
      )}
    </div>
  );
}

function Replaced({ story, fact }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const { replaced } = fact;
  return (
    <>
      {replaced.slice(0, showsAll ? undefined : 1).map(({ text, passages }, at) => (
        <div key={`${passages} ${text}`} class={styles.former}>
          <small dir="auto">{i18n.t('facts.was', { text: withoutSubject(text, fact) })}</small>
          <SourcesButton story={story} sources={sourcesOf(passages)} words={text} />
          {at === 0 && replaced.length > 1 && (
            <Button look="quiet" expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {i18n.t('facts.earlier', replaced.length - 1)}
            </Button>
          )}
        </div>
      ))}
    </>
  );
}
