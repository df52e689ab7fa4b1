import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { methodRule } from '../../memory/methods';
import type { NodeView, StoryView, TimelineView } from '../../protocol/views';
import { Button } from '../base/button';
import { Dialog } from '../base/dialog';
import { Fold } from '../base/fold';
import { Labelled } from '../base/form';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { SearchBox } from '../base/search-box';
import { isDraftsOnly } from '../settings/use-scope';
import { Passages, passageRange } from '../story/passages';
import { act } from '../use-view';
import { ExportButton } from './export';
import { Part } from './part';
import { RollingBox } from './rolling-box';
import { SearchHits } from './search';
import { Nodes, placeOf } from './summary-node';
import { Condense, ContinueFrom } from './timeline-tools';
import { useSaveEdit } from './use-save-edit';

export function Timeline({ story, view }: { story: StoryView; view: TimelineView }) {
  const { nodes, corrections, opened } = view;
  const [query, setQuery] = useState('');
  // Held here, so that what is being typed outlives a merge of the summary beneath it.
  const [editing, setEditing] = useState<NodeView>();
  const saveEdit = useSaveEdit(story.id);
  const { isChain: rolling = false } = methodRule(story.settings);
  const tree = { story: story.id, draftsOnly: isDraftsOnly(story), rolling, edit: setEditing };
  const { passages, verbatim } = story.coverage;
  const window = { from: passages - verbatim, to: passages };
  const [first] = nodes;
  const searching = query.trim() !== '';

  return (
    <div class={layout.stack}>
      <SearchBox label={i18n.t('timeline.search')} query={query} onType={setQuery} />
      {searching && <SearchHits story={story.id} query={query} onReveal={() => setQuery('')} />}
      <div class={layout.stack} hidden={searching}>
        <div class={layout.row}>
          {nodes.length > 1 && !rolling && <Condense story={story} nodes={nodes} />}
          <ContinueFrom story={story.id} />
          <ExportButton story={story} />
        </div>
        {rolling && first && (
          <>
            <RollingBox story={story} node={first} />
            <p class={layout.eyebrow}>{i18n.t('rolling.sources')}</p>
          </>
        )}
        {opened.map((stretch) => (
          <Notice key={`${stretch.from} ${stretch.to}`}>
            <div class={layout.spread}>
              <p>{i18n.t('timeline.uncondensed', { place: passageRange(stretch) })}</p>
              <Button look="quiet" onClick={() => act(story.id, { type: 'recondense', ...stretch })}>
                {i18n.t('timeline.recondense')}
              </Button>
            </div>
          </Notice>
        ))}
        {first ? (
          <Nodes nodes={nodes} tree={tree} label={i18n.t('nav.timeline')} />
        ) : (
          <p class={layout.empty}>{i18n.t('timeline.empty')}</p>
        )}
        {corrections.length > 0 && (
          <Part title={i18n.t('timeline.corrections')}>
            <Nodes nodes={corrections} tree={tree} />
          </Part>
        )}
        {verbatim > 0 && (
          <Fold title={i18n.t('timeline.window', { place: passageRange(window) })}>
            <Passages story={story.id} {...window} />
          </Fold>
        )}
      </div>
      {editing && (
        <Dialog
          title={placeOf(editing)}
          confirm={i18n.t('common.save')}
          onConfirm={(typed) => saveEdit(editing, typed('text'))}
          onClose={() => setEditing(undefined)}
        >
          <Labelled label={i18n.t('timeline.summary')}>
            <textarea name="text" rows={8} dir="auto" defaultValue={editing.text} />
          </Labelled>
          <small>{i18n.t('timeline.editAbout')}</small>
        </Dialog>
      )}
    </div>
  );
}
