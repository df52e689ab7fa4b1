import { Fragment } from 'preact';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import { MOST_HITS, type SearchHit } from '../../protocol/views';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { Passages, passageRange } from '../story/passages';
import { useView } from '../use-view';
import { useFactsQuery } from './facts';
import { revealed } from './route';

/** A rolling summary's tree is as deep as the story is long, and opening all of it would bury the hit. */
const DEEPEST = 8;

export function SearchHits({ story, query, onReveal }: { story: string; query: string; onReveal(): void }) {
  const hits = useView(() => ask('search', { story, query }), [query], story);
  const isCut = ['fact', 'summary', 'passage'].some(
    (kind) => hits?.filter((hit) => hit.in === kind).length === MOST_HITS,
  );

  const [, setFactsQuery] = useFactsQuery(story);

  function showInFacts() {
    setFactsQuery(query);
    location.hash = 'facts';
  }

  function reveal(hit: SearchHit) {
    revealed.value = { path: hit.path, toText: hit.in === 'passage' };
    onReveal();
  }

  return (
    <section aria-label={i18n.t('timeline.hits')}>
      <p class={layout.empty} aria-live="polite">
        {hits?.length === 0 && i18n.t('timeline.noHits')}
      </p>
      <ol class={layout.ruled}>
        {hits?.map((hit) => (
          <li key={`${hit.in} ${hit.from} ${hit.to} ${hit.excerpt}`} class={layout.tight}>
            <div class={layout.row}>
              {hit.to > 0 && <span class={layout.eyebrow}>{passageRange(hit)}</span>}
              {hit.in !== 'passage' && <Tag>{i18n.t(hit.in === 'fact' ? 'facts.hit' : 'timeline.inSummary')}</Tag>}
              {hit.in !== 'summary' && hit.to > 0 && (
                <DialogButton look="quiet" text={i18n.t('timeline.read')} title={passageRange(hit)}>
                  <Passages story={story} from={hit.from} to={hit.to} />
                </DialogButton>
              )}
              {hit.in === 'fact' && (
                <Button look="quiet" onClick={showInFacts}>
                  {i18n.t('facts.showHit')}
                </Button>
              )}
              {hit.path.length > 0 && hit.path.length <= DEEPEST && (
                <Button look="quiet" onClick={() => reveal(hit)}>
                  {i18n.t('timeline.show')}
                </Button>
              )}
            </div>
            <p class={layout.prose} dir="auto">
              <Excerpt {...hit} />
            </p>
          </li>
        ))}
      </ol>
      {isCut && <small>{i18n.t('timeline.moreHits')}</small>}
    </section>
  );
}

function Excerpt({ excerpt, matches }: SearchHit) {
  return (
    <>
      {matches.map(([start, end], at) => (
        <Fragment key={start}>
          {excerpt.slice(matches[at - 1]?.[1] ?? 0, start)}
          <mark>{excerpt.slice(start, end)}</mark>
        </Fragment>
      ))}
      {excerpt.slice(matches.at(-1)?.[1])}
    </>
  );
}
