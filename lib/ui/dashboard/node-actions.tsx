import { i18n } from '#i18n';
import type { NodeView } from '../../protocol/views';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { formatMoment } from '../base/format';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { act } from '../use-view';

/** What every summary in one story's tree needs. */
export interface Tree {
  story: string;
  draftsOnly: boolean;
  /** A rolling summary is not condensed from the one before it. */
  rolling: boolean;
  edit(node: NodeView): void;
}

export function NodeActions({ node, tree }: { node: NodeView; tree: Tree }) {
  const { story } = tree;
  const edited = node.kind === 'edited';
  const regenerate = () => act(story, { type: 'regenerate', node });
  return (
    <>
      <Button look="quiet" onClick={() => tree.edit(node)}>
        {i18n.t('common.edit')}
      </Button>
      {edited && (
        <DialogButton
          look="quiet"
          text={i18n.t('timeline.revert')}
          title={i18n.t('timeline.revertTitle')}
          confirm={i18n.t('timeline.revert')}
          onConfirm={() => act(story, { type: 'revert-edit', node })}
        >
          <p>{i18n.t('timeline.revertText')}</p>
          <p class={layout.prose}>{node.text}</p>
        </DialogButton>
      )}
      {!edited && !tree.draftsOnly && !node.changed && (
        <Button look="quiet" onClick={regenerate}>
          {node.pending ? i18n.t('timeline.pending') : i18n.t('timeline.regenerate')}
        </Button>
      )}
      {!edited && !tree.rolling && node.children > 0 && (
        <Button look="quiet" onClick={() => act(story, { type: 'uncondense', node })}>
          {i18n.t('timeline.uncondense')}
        </Button>
      )}
      {!edited && node.versions.length > 1 && <Versions story={story} node={node} />}
    </>
  );
}

function Versions({ story, node }: { story: string; node: NodeView }) {
  return (
    <DialogButton
      look="quiet"
      text={i18n.t('timeline.versions')}
      title={i18n.t('timeline.versions')}
      confirm={i18n.t('timeline.useVersion')}
      onConfirm={(typed) => act(story, { type: 'choose-version', node, at: Number(typed('at')) })}
    >
      <ol class={layout.ruled}>
        {node.versions.map(({ at, model, text, current }) => (
          <li key={at} class={layout.tight}>
            <label class={layout.row}>
              <input type="radio" name="at" value={at} defaultChecked={current} required />
              {i18n.t('timeline.version', { model, time: formatMoment(at) })}
            </label>
            <p class={layout.prose} dir="auto">
              {text}
            </p>
          </li>
        ))}
      </ol>
    </DialogButton>
  );
}

/** The choice that a summary waits for once the text behind it has changed. */
export function ChangedSource({ story, node }: { story: string; node: NodeView }) {
  const edited = node.kind === 'edited';
  return (
    <Notice tone="caution">
      <p>{edited ? i18n.t('timeline.changedEdit') : i18n.t('timeline.changedChapter')}</p>
      {!edited && <p class={layout.prose}>{node.previous}</p>}
      <div class={layout.row}>
        {!edited && (
          <Button onClick={() => act(story, { type: 'regenerate', node })}>{i18n.t('timeline.regenerate')}</Button>
        )}
        <Button onClick={() => act(story, { type: 'keep', node })}>
          {edited ? i18n.t('timeline.keepEdit') : i18n.t('timeline.keepOld')}
        </Button>
      </div>
    </Notice>
  );
}
