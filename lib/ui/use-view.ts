import { signal } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { MarkAction } from '../memory/actions';
import { newLock } from '../platform/lock';
import { ask, onChange } from '../protocol/requests';
import { watchStory } from '../protocol/watch';
import { causeOf } from './base/use-attempt';

/** Why some view could not be had. The page shows it until that view comes, or is no longer wanted. */
export const viewFault = signal<{ cause: string; of: unknown }>();

const showing = new Set<() => Promise<void>>();

/** Asks again for every view on the page. */
export async function refresh(): Promise<void> {
  await Promise.all([...showing].map((load) => load()));
}

/** As `ask`, for a request that changes something. It resolves once the page has the result to show. */
export const tell: typeof ask = async (...request) => {
  const answer = await ask(...request);
  await refresh();
  return answer;
};

/** Tells the background that the writer is looking at this story. A paid model works on no other. */
export function useWatch(story: string | undefined): void {
  useLayoutEffect(() => (story === undefined ? undefined : watchStory(story)), [story]);
}

export const act = (story: string, action: MarkAction) => tell('act', { story, action });

/**
 * A view from the background worker, kept up to date: for changes to `story`, or to anything if none is named.
 * When `inputs` change, the old view stays until the new one arrives, so nothing flickers.
 */
export function useView<View>(get: () => Promise<View>, inputs: unknown[], story?: string): View | undefined {
  const [view, setView] = useState<View>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: `inputs` stands for `get`, which is new on each render.
  useLayoutEffect(() => {
    let wanted = true;
    const lock = newLock();
    let last = Promise.resolve();
    let waiting = false;

    function clearFault() {
      if (viewFault.value?.of === load) viewFault.value = undefined;
    }

    async function fetchView() {
      waiting = false;
      try {
        const answer = wanted ? await get() : undefined;
        if (wanted) setView(() => answer);
        clearFault();
      } catch (error) {
        if (wanted) viewFault.value = { cause: causeOf(error), of: load };
      }
    }

    /** One request at a time and one behind it, so answers come in order and a busy worker is not swamped. */
    function load(): Promise<void> {
      if (!waiting) last = lock(fetchView);
      waiting = true;
      return last;
    }

    load();
    showing.add(load);
    const stop = onChange(({ stories }) => {
      if (story === undefined || stories === 'all' || stories.includes(story)) load();
    });
    return () => {
      wanted = false;
      showing.delete(load);
      clearFault();
      stop();
    };
  }, [story, ...inputs]);

  return view;
}
