import { useSignalEffect } from '@preact/signals';
import { ChevronDown, ChevronRight } from 'lucide-preact';
import { Fragment } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { NodeView } from '../../protocol/views';
import type { Rejection } from '../../summarize/rejection';
import { Button } from '../base/button';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { Notice, Tag } from '../base/notice';
import { Passages, passageRange, Sentence } from '../story/passages';
import { useView } from '../use-view';
import styles from './dashboard.module.css';
import { ChangedSource, NodeActions, type Tree } from './node-actions';
import { revealed } from './route';

/** A rolling draft of a novel has a thousand summaries beneath it. */
const PAGE = 30;

export function placeOf(node: NodeView): string {
  if (!node.chapters) return passageRange(node);
  const [first, last] = node.chapters;
  return first === last ? i18n.t('timeline.chapter', { first }) : i18n.t('timeline.chapters', { first, last });
}

export function Nodes({ nodes, tree, label }: { nodes: NodeView[]; tree: Tree; label?: string }) {
  return (
    <ol aria-label={label}>
      {nodes.map((node) => (
        // By place, since a merged summary's key changes whenever one of its children is written.
        <SummaryNode key={`${node.from} ${node.to}`} node={node} tree={tree} />
      ))}
    </ol>
  );
}

function SummaryNode({ node, tree }: { node: NodeView; tree: Tree }) {
  const { story } = tree;
  const [open, setOpen] = useState(false);
  const item = useRef<HTMLLIElement>(null);
  const key = useRef(node.key);
  key.current = node.key;

  useSignalEffect(() => {
    const { path = [], toText } = revealed.value ?? {};
    if (!path.includes(key.current)) return;
    const arrived = path.at(-1) === key.current;
    if (!arrived || toText) setOpen(true);
    if (!arrived) return;
    requestAnimationFrame(() => {
      item.current?.focus();
      revealed.value = undefined;
    });
  });

  return (
    <li ref={item} class={styles.node} tabIndex={-1} aria-label={placeOf(node)}>
      <header class={layout.row}>
        <h2>{placeOf(node)}</h2>
        <Tags node={node} />
        <small>{formatCount('tokens', node.tokens)}</small>
      </header>
      <div class={layout.prose} dir="auto">
        {node.kind === 'edited'
          ? node.text
          : node.lines.map((line) => (
              <Fragment key={`${line.passage} ${line.text}`}>
                <Sentence story={story} line={line} tabbable={open} />{' '}
              </Fragment>
            ))}
      </div>
      {node.failure && <Notice tone="fault">{i18n.t(`rejection.${node.failure as Rejection}`)}</Notice>}
      {node.changed && <ChangedSource story={story} node={node} />}
      <footer class={layout.row}>
        <Button look="quiet" icon={open ? ChevronDown : ChevronRight} expanded={open} onClick={() => setOpen(!open)}>
          {node.children > 0 ? formatCount('summaries', node.children) : i18n.t('timeline.source')}
        </Button>
        <NodeActions node={node} tree={tree} />
      </footer>
      {open && (
        <div class={styles.inside}>
          {node.children > 0 ? (
            <Children node={node} tree={tree} />
          ) : (
            <Passages story={story} from={node.from} to={node.to} />
          )}
        </div>
      )}
    </li>
  );
}

function Tags({ node }: { node: NodeView }) {
  return (
    <>
      {node.layer > 1 && <Tag>{i18n.t('timeline.layer', { layer: node.layer })}</Tag>}
      {node.kind === 'draft' && <Tag>{i18n.t('paint.draft')}</Tag>}
      {node.kind === 'edited' && <Tag tone="good">{i18n.t('paint.edited')}</Tag>}
      {node.changed && <Tag tone="caution">{i18n.t('paint.changed')}</Tag>}
      {node.outdated && <Tag tone="caution">{i18n.t('timeline.outdated')}</Tag>}
      {node.failure && <Tag tone="fault">{i18n.t('paint.failed')}</Tag>}
    </>
  );
}

function Children({ node, tree }: { node: NodeView; tree: Tree }) {
  const { story } = tree;
  const [count, setCount] = useState(PAGE);
  const lastPath = useRef<string[]>(undefined);
  const path = revealed.value?.path ?? lastPath.current;
  lastPath.current = path;
  const children = useView(
    () => ask('children', { story, key: node.key, count, path }),
    [node.key, count, path],
    story,
  );
  if (!children) return null;
  const isWhole = children.length >= node.children;
  // An edit can reach past the last summary beneath it.
  const rest = children.at(-1)?.to ?? node.from;
  return (
    <>
      <Nodes nodes={children} tree={tree} />
      {!isWhole && <Button onClick={() => setCount(children.length + PAGE)}>{i18n.t('common.showMore')}</Button>}
      {isWhole && rest < node.to && <Passages story={story} from={rest} to={node.to} />}
    </>
  );
}
