import { i18n } from '#i18n';
import { typedNumber } from '../../memory/typed-number';
import type { NodeView, StoryView } from '../../protocol/views';
import { DialogButton } from '../base/dialog';
import { Labelled, type Typed } from '../base/form';
import { isDraftsOnly } from '../settings/use-scope';
import { StoryPicker } from '../story/story-picker';
import { act, tell } from '../use-view';
import { placeOf } from './summary-node';

export function Condense({ story, nodes }: { story: StoryView; nodes: NodeView[] }) {
  function condense(typed: Typed) {
    const [from, to] = [Number(typed('from')), Number(typed('to'))];
    if (to <= from) throw new Error(i18n.t('condense.backwards'));
    return act(story.id, { type: 'condense', from, to, tokens: typedNumber(typed('tokens')), prompt: typed('prompt') });
  }

  return (
    <DialogButton
      look="quiet"
      text={i18n.t('condense.action')}
      title={i18n.t('condense.title')}
      confirm={i18n.t('condense.confirm')}
      onConfirm={condense}
    >
      {(['from', 'to'] as const).map((end, initial) => (
        <Labelled key={end} label={i18n.t(`condense.${end}`)}>
          <select name={end}>
            {nodes.map((node, index) => (
              <option key={node.from} value={node[end]} selected={index === initial}>
                {placeOf(node)}
              </option>
            ))}
          </select>
        </Labelled>
      ))}
      <Labelled label={i18n.t('condense.tokens')}>
        <input name="tokens" inputMode="numeric" defaultValue={story.settings.summaryTokens} />
      </Labelled>
      <Labelled label={i18n.t('condense.prompt')}>
        <textarea name="prompt" placeholder={isDraftsOnly(story) ? i18n.t('settings.noEffect') : undefined} />
      </Labelled>
    </DialogButton>
  );
}

export function ContinueFrom({ story }: { story: string }) {
  function continueFrom(from: string) {
    if (!from) throw new Error(i18n.t('continue.choose'));
    return tell('continueFrom', { story, from });
  }

  return (
    <DialogButton
      look="quiet"
      text={i18n.t('continue.action')}
      title={i18n.t('continue.title')}
      confirm={i18n.t('continue.confirm')}
      onConfirm={(typed) => continueFrom(typed('story'))}
    >
      <p>{i18n.t('continue.about')}</p>
      <StoryPicker label={i18n.t('continue.story')} offer={({ id }) => id !== story} />
    </DialogButton>
  );
}
