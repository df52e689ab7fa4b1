import { InputError } from '../errors';
import { findByText, identifyStory, isStill, sourceOf } from '../library/identify';
import type { Library } from '../library/library';
import { afterGreetings, likeness, TELLING_PASSAGES } from '../library/likeness';
import { adoptSharedSummaries, tidyUp } from '../library/shared-summaries';
import { textOf, visible } from '../memory/followed';
import { NO_MARKS } from '../memory/marks';
import { resolveSettings } from '../memory/settings';
import type { Heading } from '../protocol/page';
import type { Store } from '../store/store';
import type { HiddenRule } from '../story/hidden';
import type { Passage } from '../story/passage';
import { readsAs } from '../story-state/events';
import type { OpenStory } from '../story-state/open-story';
import type { StoryState } from '../story-state/state';
import type { PageCopy } from './page-copy';

/** Housekeeping waits until the send that woke the worker is long gone. */
const TIDY_AFTER_MS = 5000;

/** Which story of the library a page is showing. With no id from the site, only the text can say. */
export class Binding {
  story?: OpenStory;
  heading?: Heading;
  /** The story as it was before this page was matched to it by content, in case the match is wrong. */
  matched?: StoryState;
  /** Resolves once the story has what its forks and namesakes have had summarised. */
  adopted = Promise.resolve();
  #syncedWith?: HiddenRule;
  #tidying?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly library: Library,
    private readonly place: { store: Store; origin: string },
  ) {}

  /** The page's copy is whole again. */
  async show(heading: Heading, copy: PageCopy): Promise<void> {
    const current = this.story;
    const arrival = {
      ...this.place,
      ...heading,
      select: (known?: OpenStory) => copy.select(this.#ruleOf(known), known?.state.passages),
    };
    const isSameId =
      current !== undefined && current.state.source === sourceOf(heading.id) && isStill(current, arrival);
    this.heading = heading;

    if (!isSameId || (heading.id === undefined && !goesOn(current, copy, heading))) {
      const { story, matched } = await identifyStory(this.library, arrival);
      this.#bind(story, copy, matched);
    } else if (heading.id === undefined && isScrap(current)) {
      // Its first few passages could have been any story's.
      const known = await this.library.lock(() => findByText(this.library, arrival, current));
      if (known?.state.source === '') {
        this.#bind(known, copy, true);
        if (!this.library.watchers.has(current)) await this.library.forget(current.id);
      }
    }
    this.sync(copy);
  }

  /** Brings the story into line with the page, which the writer is at. */
  sync(copy: PageCopy): void {
    const { story, heading } = this;
    if (!story || !heading) return;
    const { title, capacity, partial, instance } = heading;
    this.#syncedWith = this.hiddenRule;
    this.library.watchers.set(this, story);
    story.dispatch({
      type: 'shown',
      ...copy.select(this.hiddenRule, story.state.passages),
      title,
      capacity,
      partial,
      instance,
    });
  }

  get hiddenRule(): HiddenRule {
    return this.#ruleOf(this.story);
  }

  /** The writer has since said otherwise of hidden messages. */
  get isOutdated(): boolean {
    return this.#syncedWith !== this.hiddenRule;
  }

  /** Whether the story stands as this page shows it. Another tab may have taken it further. */
  isInStep(copy: PageCopy): boolean {
    const { story, heading } = this;
    return story !== undefined && readsAs(story.state, copy.select(this.hiddenRule).passages, heading?.partial);
  }

  /** The page is really showing `other`, or a story that we do not know. */
  async correct(copy: PageCopy, other?: OpenStory): Promise<void> {
    const { story, matched, library, place } = this;
    if (this.heading?.id !== undefined) throw new InputError('story.siteNamesStories');
    if (other && other.origin !== place.origin) throw new InputError('story.otherSite');
    if (other === story) return;
    if (story && matched) {
      await story.commit({ type: 'text-replaced', ...textOf(matched), title: matched.title });
    }
    const here = { origin: place.origin, source: '' };
    // Following the page would overwrite a story that has little in common with it, so a copy does the following.
    const isAlike =
      other?.store === place.store && likeness(other.state.passages, copy.select(this.hiddenRule).passages) > 0;
    const copied = other && { ...textOf(other.state), marks: other.state.marks, settings: other.state.settings };
    const right = isAlike ? other : library.create(place.store, { ...here, ...copied });
    this.#bind(right, copy, false);
    // Of two stories that read alike, the one that changed last is matched next time.
    await right.commit({ type: 'marks-changed', marks: right.state.marks });
  }

  /** The story was forgotten while the page shows it, and must not come straight back. */
  switchOff(copy: PageCopy): void {
    const { store, origin } = this.place;
    const source = sourceOf(this.heading?.id);
    const twin = this.library.stories.find(
      (story) => source && story.store === store && story.origin === origin && story.state.source === source,
    );
    this.#bind(twin ?? this.library.create(store, { origin, source, settings: { enabled: false } }), copy, false);
  }

  release(): void {
    clearTimeout(this.#tidying);
    this.library.watchers.set(this, undefined);
    this.story = undefined;
    this.matched = undefined;
    this.library.changed();
  }

  #ruleOf(story?: OpenStory): HiddenRule {
    return (story?.settings ?? resolveSettings(this.library.globalSettings)).hiddenMessages;
  }

  #bind(story: OpenStory, copy: PageCopy, matched: boolean): void {
    this.release();
    this.story = story;
    this.matched = matched ? story.state : undefined;
    this.sync(copy);
    this.adopted = adoptSharedSummaries(story);
    this.#tidying = setTimeout(() => void tidyUp(this.library, story), TIDY_AFTER_MS);
  }
}

function isScrap({ state }: OpenStory): boolean {
  const isUntouched = JSON.stringify([state.marks, state.settings]) === JSON.stringify([NO_MARKS, {}]);
  return isUntouched && afterGreetings(state.passages).length <= TELLING_PASSAGES;
}

/** Whether a page with no story id is still showing the same story. */
function goesOn(story: OpenStory, copy: PageCopy, { partial }: Heading): boolean {
  const [known, seen] = [
    visible(story.state),
    copy.select(story.settings.hiddenMessages, story.state.passages).passages,
  ];
  if (isScrap(story) || known.length === 0 || (partial && seen.length === 0)) return true;
  if (known.length <= TELLING_PASSAGES && seen.length <= known.length + TELLING_PASSAGES) {
    // One long passage that grows is never the same twice.
    const opening = ({ text }: Passage) => text.slice(0, 40);
    return known.some((old) => seen.some((passage) => opening(passage) === opening(old)));
  }
  return likeness(known, seen) > 0;
}
