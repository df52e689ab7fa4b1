import { Plus } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { FACT_FILTERS, type FactFilter, type FactsView, type SubjectView } from '../../protocol/facts-view';
import { ask } from '../../protocol/requests';
import type { StoryView } from '../../protocol/views';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import type { Typed } from '../base/form';
import { formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { SearchBox } from '../base/search-box';
import { useUnsaved } from '../base/use-unsaved';
import { act, tell, useView } from '../use-view';
import { FactFields, typedFact } from './fact-fields';
import { FactRow } from './fact-row';
import styles from './facts.module.css';
import { Part } from './part';

const SUBJECTS_A_PAGE = 8;
const FACTS_A_PAGE = 30;
/** These are offered even with nothing under them, since "none" is an answer. */
const ALWAYS_OFFERED: readonly FactFilter[] = ['all', 'promise', 'secret'];

/** The story's search sets it too, to lead here. */
export const useFactsQuery = (story: string) => useUnsaved<string>(`${story} facts query`);

export function Facts({ story }: { story: StoryView }) {
  const { id } = story;
  const [query = '', setQuery] = useFactsQuery(id);
  const [filter, setFilter] = useState<FactFilter>('all');
  const [subjects, setSubjects] = useState(SUBJECTS_A_PAGE);
  const [unfolded, setUnfolded] = useState<Record<string, number>>({});
  const wanted = { filter, query, subjects, unfolded };
  const view = useView(() => ask('facts', { story: id, ...wanted }), Object.values(wanted), id);

  async function add(typed: Typed) {
    await act(id, { type: 'add-fact', text: typedFact(typed), kind: typed('kind') || undefined });
    // Among hundreds, the new fact would otherwise be out of sight.
    setQuery('');
    if ((view?.total ?? 0) >= subjects || filter !== 'all') setFilter('yours');
  }

  return (
    <Part title={i18n.t('nav.facts')} about={i18n.t('facts.about')}>
      {view && <Standstill story={story} isEmpty={view.isEmpty} />}
      <div class={styles.tools}>
        {view?.isEmpty === false && <SearchBox label={i18n.t('facts.search')} query={query} onType={setQuery} />}
        <DialogButton
          icon={Plus}
          text={i18n.t('facts.add')}
          title={i18n.t('facts.add')}
          confirm={i18n.t('common.add')}
          onConfirm={add}
        >
          <FactFields />
        </DialogButton>
      </div>
      {view?.isEmpty === false && (
        <>
          <Filters counts={view.counts} chosen={filter} onChoose={setFilter} />
          <p class={view.total > 0 ? layout.unseen : layout.empty} aria-live="polite">
            {view.total > 0 || query
              ? i18n.t('facts.found', view.counts[filter], [formatNumber(view.counts[filter])])
              : i18n.t('facts.noneOfKind')}
          </p>
          <ul class={`${layout.ruled} ${styles.subjects}`}>
            {view.subjects.map((subject) => (
              <Subject
                key={subject.key}
                story={id}
                subject={subject}
                onMore={() => setUnfolded({ ...unfolded, [subject.key]: subject.facts.length + FACTS_A_PAGE })}
              />
            ))}
          </ul>
          {view.total > subjects && (
            <Button onClick={() => setSubjects(subjects + SUBJECTS_A_PAGE)}>{i18n.t('common.showMore')}</Button>
          )}
        </>
      )}
    </Part>
  );
}

/** Why facts are missing, if they are, and what would bring them. */
function Standstill({ story, isEmpty }: { story: StoryView; isEmpty: boolean }) {
  const { id, settings, status } = story;
  if (!settings.facts) {
    return (
      <Notice>
        <p>{i18n.t('facts.off')}</p>
        <Button onClick={() => tell('changeSettings', { story: id, set: { facts: true } })}>
          {i18n.t('facts.turnOn')}
        </Button>
      </Notice>
    );
  }
  if (!settings.model) {
    return (
      <Notice>
        <p>
          {i18n.t('facts.noModel')} <a href="#models">{i18n.t('facts.chooseModel')}</a>
        </p>
      </Notice>
    );
  }
  if (status.code === 'summarising') return <p class={layout.empty}>{i18n.t('facts.reading')}</p>;
  if (!isEmpty) return null;
  if (status.code === 'all-in-window') return <p class={layout.empty}>{i18n.t('facts.allInWindow')}</p>;
  return <p class={layout.empty}>{i18n.t(status.code === 'up-to-date' ? 'facts.noneFound' : 'facts.notRead')}</p>;
}

interface FiltersProps {
  counts: FactsView['counts'];
  chosen: FactFilter;
  onChoose(filter: FactFilter): void;
}

function Filters({ counts, chosen, onChoose }: FiltersProps) {
  const name = useId();
  const offered = FACT_FILTERS.filter((each) => counts[each] > 0 || each === chosen || ALWAYS_OFFERED.includes(each));
  return (
    <fieldset class={styles.filters}>
      <legend class={layout.unseen}>{i18n.t('facts.show')}</legend>
      {offered.map((filter) => (
        <label key={filter}>
          <input type="radio" name={name} checked={filter === chosen} onChange={() => onChoose(filter)} />
          {i18n.t(`facts.filter.${filter}`)} <small>{formatNumber(counts[filter])}</small>
        </label>
      ))}
    </fieldset>
  );
}

function Subject({ story, subject, onMore }: { story: string; subject: SubjectView; onMore(): void }) {
  const { name, kind, total, facts } = subject;
  const more = total - facts.length;
  return (
    <li class={styles.subject}>
      <div>
        <h3>
          <bdi>{name}</bdi>
        </h3>
        {kind && <span class={layout.eyebrow}>{i18n.t(`facts.kind.${kind}`)}</span>}
      </div>
      <div class={layout.tight}>
        <ul aria-label={name}>
          {facts.map((fact) => (
            <FactRow key={fact.key} story={story} fact={fact} />
          ))}
        </ul>
        {more > 0 && (
          <div class={layout.row}>
            <Button look="quiet" onClick={onMore}>
              {i18n.t('facts.older', more, [formatNumber(more)])}
            </Button>
          </div>
        )}
      </div>
    </li>
  );
}
