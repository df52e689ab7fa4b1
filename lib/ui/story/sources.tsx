import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { passageCount, type Sources, stretchesOf } from '../../memory/sources';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { Passages, passageRange } from './passages';

const MOST_NAMED = 2;
const PAGE = 5;

/** A few stretches are named. More are counted. */
function sourceNames(sources: Sources): string {
  const stretches = stretchesOf(sources);
  return stretches.length > MOST_NAMED
    ? formatCount('passages', passageCount(sources))
    : stretches.map(passageRange).join(' · ');
}

/** Names the passages behind some words, and opens them. */
export function SourcesButton({ story, sources, words }: { story: string; sources: Sources; words?: string }) {
  const [shown, setShown] = useState(PAGE);
  const stretches = stretchesOf(sources);
  if (stretches.length === 0) return null;
  return (
    <DialogButton look="quiet" text={sourceNames(sources)} title={sourceNames(sources)}>
      {words && (
        <p class={layout.empty} dir="auto">
          {words}
        </p>
      )}
      {stretches.slice(0, shown).map((stretch) => (
        <Passages key={stretch.from} story={story} {...stretch} />
      ))}
      {stretches.length > shown && <Button onClick={() => setShown(shown + PAGE)}>{i18n.t('common.showMore')}</Button>}
    </DialogButton>
  );
}
