import { browser } from 'wxt/browser';
import { isSiteModel, type Library } from '../library/library';
import { keepAlive } from '../platform/keep-alive';
import { wakePage } from '../sites/inject';

const ALARM = 'unfinished';
/** A worker is most often woken by a send, which goes first. */
const RESUME_AFTER_MS = 1000;

/**
 * Makes work go on after the worker is killed: notes which stories have jobs left, and sets an alarm that starts a
 * new worker to open them again. Returns a function to call after each change.
 */
export function resumeWork(library: Library): () => void {
  let letSleep: (() => void) | undefined;
  let alarm: number | undefined;
  let hasResumed = false;

  setTimeout(async () => {
    // The newest last: only so many stay open, and the first to be opened is the first to be closed.
    const stories = await Promise.all(library.preferences.unfinished.toReversed().map((id) => library.find(id)));
    hasResumed = true;
    library.changed();
    if (!stories.some((story) => story && isSiteModel(story.settings.model))) return;
    for (const { id } of await browser.tabs.query({ active: true })) if (id !== undefined) void wakePage(id);
  }, RESUME_AFTER_MS);

  return () => {
    const { scheduler, preferences, store } = library;
    const waiting = library.stories.filter((story) => {
      const session = library.session(story.settings.model, story);
      // A paid model waits for the writer to be there.
      const goesOn =
        session && !session.barred && !session.fault?.gaveUp && (!session.metered || library.watchers.has(story));
      return story.store === store && goesOn && story.jobs().length > 0;
    });
    const ids = waiting.map(({ id }) => id);
    const unfinished = [...new Set([...ids, ...(hasResumed ? [] : preferences.unfinished)])];
    // A full disk is told of by the stories themselves.
    if (unfinished.join() !== preferences.unfinished.join())
      void library.changePreferences(() => ({ unfinished })).catch(() => {});

    const isWorking = scheduler.working;
    if (isWorking) letSleep ??= keepAlive();
    else letSleep = void letSleep?.();

    const isFaulty = scheduler.sessions.some(({ fault }) => fault);
    const minutes = unfinished.length === 0 || scheduler.paused ? 0 : isWorking && !isFaulty ? 0.5 : 5;
    if (minutes === alarm || (!hasResumed && !isWorking)) return;
    alarm = minutes;
    void (minutes ? browser.alarms.create(ALARM, { periodInMinutes: minutes }) : browser.alarms.clear(ALARM));
  };
}
