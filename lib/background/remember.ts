import * as v from 'valibot';
import { InputError } from '../errors';
import type { Library } from '../library/library';
import { act } from '../library/maintenance';
import { mapInSlices } from '../platform/time-slices';
import { type AddedFact, type Excerpt, LONGEST_CONTEXT, LONGEST_FACT } from '../protocol/remember';
import { type KeyedPassage, withSpeaker } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import type { PageConnection } from './page-connection';

/** A page's scripts can ask without the writer, so they cannot fill a story. */
const MOST_FACTS = 200;
/** A shorter line of a selection could be from anywhere. */
const TELLING_LETTERS = 20;
const PERSONAL = /\b(?:I|me|my|mine|we|us|our|you|your|yours)\b/i;

const pageExcerptSchema = v.object({ text: v.string(), within: v.optional(v.string()), story: v.string() });

/** A page shows text without its Markdown, and with other quotation marks and spaces. */
const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
const ownFacts = ({ state }: OpenStory) => state.marks.facts.filter(({ original }) => original === undefined);

/** The newest passage that holds the excerpt, or else one of its lines. */
async function sourceOf(passages: readonly KeyedPassage[], { text, within = '' }: Excerpt) {
  const letters = await mapInSlices(passages, (passage) => lettersOf(passage.text));
  const [context, whole] = [lettersOf(within.slice(0, LONGEST_CONTEXT)), lettersOf(text)];
  const lines = text.split('\n').map(lettersOf);
  // What stands around a selection may be many passages, or the wrong one.
  const around = context ? letters.findLastIndex((each) => each.includes(context)) : -1;
  const holder = (wanted: string) =>
    letters[around]?.includes(wanted) ? around : letters.findLastIndex((each) => each.includes(wanted));
  const quoted = [whole, ...lines.filter(({ length }) => length >= TELLING_LETTERS)].map(holder);
  return { passage: passages[quoted.find((at) => at >= 0) ?? around], isQuote: quoted[0] !== -1 };
}

/** Keeps an excerpt as a fact of the story that the page shows. `added` is absent if the story had it already. */
export async function remember(
  library: Library,
  page: PageConnection | undefined,
  excerpt: Excerpt,
): Promise<{ fact: string; added?: AddedFact }> {
  const story = page?.story;
  if (!story) throw new InputError('remember.noStory');
  if (!story.settings.enabled) throw new InputError('remember.off');
  const text = excerpt.text.trim();
  if (text.length > LONGEST_FACT) throw new InputError('remember.tooLong', { most: LONGEST_FACT });
  if (!lettersOf(text)) throw new InputError('remember.nothing');

  const { passage, isQuote } = await sourceOf(story.state.passages, { ...excerpt, text });
  // Out of its message, "I have the key" would not say who has it.
  const speaker = isQuote && PERSONAL.test(text) ? passage?.speaker : undefined;
  const fact = withSpeaker({ speaker, text }).replace(/[\s\p{Cc}]+/gu, ' ');
  const markOf = () => ownFacts(story).find((mark) => mark.text === fact.trim());
  if (markOf()) return { fact };
  if (ownFacts(story).length >= MOST_FACTS) throw new InputError('remember.tooMany', { most: MOST_FACTS });

  // The story may have moved on during the search.
  const at = passage ? story.state.passages.lastIndexOf(passage) : -1;
  await act(library, story, { type: 'add-fact', text: fact, passages: at < 0 ? [] : [at] });
  const mark = markOf();
  return { fact, added: mark && { story: story.id, mark: mark.id } };
}

/** As `remember`, for what a frame at `origin` sent from its own world. Only SillyTavern has controls of ours there. */
export async function rememberFromPage(library: Library, page: PageConnection | undefined, origin = '', sent: unknown) {
  const isShown =
    v.is(pageExcerptSchema, sent) &&
    page?.sender.site === 'sillytavern' &&
    page.sender.origin === origin &&
    page.binding.heading?.id === sent.story;
  if (!isShown) throw new InputError('remember.noStory');
  return remember(library, page, sent);
}

/** The writer may have opened another of the site's stories since. */
export async function undoRemember(library: Library, page: PageConnection | undefined, added: AddedFact) {
  const story = await library.get(added.story);
  const isOfSite = story.store === page?.sender.store && story.state.origin === page.sender.origin;
  if (!isOfSite || !ownFacts(story).some(({ id }) => id === added.mark)) throw new InputError('mark.gone');
  await act(library, story, { type: 'remove-mark', id: added.mark });
}
