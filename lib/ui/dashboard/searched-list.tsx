import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { Button } from '../base/button';
import layout from '../base/layout.module.css';
import { SearchBox } from '../base/search-box';

const PAGE = 30;
/** With fewer items, all are in sight. */
const WORTH_SEARCHING = 10;

interface Props<Item> {
  items: readonly Item[];
  label: string;
  searchLabel: string;
  wordsOf(item: Item): string;
  /** One item as an `li`. */
  children(item: Item): ComponentChild;
}

const folded = (text: string) => text.normalize('NFKC').toLowerCase();

/** A list that gains a search box and pages as it grows. */
export function SearchedList<Item>({ items, label, searchLabel, wordsOf, children }: Props<Item>) {
  const [query, setQuery] = useState('');
  const [shown, setShown] = useState(PAGE);
  const words = folded(query).split(/\s+/).filter(Boolean);
  const found = items.filter((item) => words.every((word) => folded(wordsOf(item)).includes(word)));
  return (
    <>
      {(query !== '' || items.length >= WORTH_SEARCHING) && (
        <SearchBox label={searchLabel} query={query} onType={setQuery} />
      )}
      {words.length > 0 && found.length === 0 && <p class={layout.empty}>{i18n.t('timeline.noHits')}</p>}
      <ul class={layout.ruled} aria-label={label}>
        {found.slice(0, shown).map(children)}
      </ul>
      {found.length > shown && <Button onClick={() => setShown(shown + PAGE)}>{i18n.t('common.showMore')}</Button>}
    </>
  );
}
