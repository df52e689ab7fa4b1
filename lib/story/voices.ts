/**
 * Who says each part of a chat message. One author may voice many people, and the wrong speaker is a false memory, so
 * a speech keeps the author's name only while nothing in the message points to anyone else.
 */
import { isSubject, mentionsSomeone, type Worded } from './actors';
import type { Pronoun } from './passage';
import { findTag, NAME, SAYS } from './speech';
import { PAUSE, wordsOf } from './terms';
import { PEOPLE, SLIGHT } from './word-kinds';

export interface Part extends Worded {
  /** The mark that is open where it starts. */
  readonly opened: string;
  /** The number of its paragraph. */
  readonly line: number;
  /** The name in front of its line, in a script. */
  readonly label: string;
}

export interface Voice {
  /** Empty where the part itself, or its cue, has to tell. */
  readonly speaker: string;
  /** How many parts back the narration is that hands this speech to someone else. */
  readonly cue: number;
}

export interface Voices {
  readonly voices: readonly Voice[];
  /** Someone other than the author speaks, or may. */
  readonly hasOthers: boolean;
  readonly isFirstPerson: boolean;
}

/** Whom the scene is with. `at` is the narration that says so. */
type Actor = { is: 'author' } | { is: 'other'; name?: string; at?: number };
type Subject = 'I' | 'author' | 'other' | 'he' | 'she' | 'you' | undefined;

const AUTHOR: Actor = { is: 'author' };
const SOMEONE: Actor = { is: 'other' };

const NARRATOR =
  /^(?:the )?(?:narrat(?:or|ion)|story ?teller|(?:game|dungeon) ?master|[DG]M|system|world)$| (?:and|&) |\bRPG?$/i;
const FIRST_PERSON = /(?<![\p{L}'’])(?:i|me|my|myself|я|меня|мне|je|j['’]\p{L}+|ich|yo)(?!\p{L})|[私僕俺我]/iu;
const QUOTED = /["“«「][^"“”«»「」]*(?:["”»」]|$)/g;
const AFTER_SPEECH = /[,?!…—–-]["'”’»]\*? \*?([^"“«]+)/u;
const NAMED_AFTER = new RegExp(`,["”»] \\*?(${NAME}) \\p{Ll}`, 'u');
const LEADS_INTO_SPEECH = /(?:[,:]\*?|\*) ["“«'‘]|「/;
const SPEAKS = new RegExp(`\\b(?:${SAYS}|voice|(?:snarl|hiss|bark|sneer|roar|spit)(?:ed|e?s))\\b`);
const SOMEONE_ACTS = /^\W*\p{Lu}\p{L}+(?: \p{L}+)? \p{Ll}{2,}(?:s|ed)\b(?!.*\bI\b)/u;
const TOUCHES_ANOTHER =
  /\bhim\b|\bher\b(?! \p{Ll})|\b(?:grab|seiz|slap|catch|caught|meet|met|kiss|punch|grip|twist|stud|search|ignor|dodg)\p{Ll}* h(?:is|er)\b/u;
const BEFORE_PLACE = /^(?:the|an?|in|on|at|to|of|from|over|into|near|since|until)$/;
const TRADE = /^\p{L}{3,}(?:m[ae]n|keeper|master|tender|smith|ier|ler|ger|ant)s?$|^guards?$/u;
const YOU_SAY =
  /\byou (?:\p{Ll}+ly )?(?:say|said|ask|whisper|repl[iy]|answer|mutter|murmur|shout|call|add|tell|told)/iu;
const TITLES = /^(?:the|mr|mrs|ms|miss|dr|sir|lord|lady|captain|master|professor)$/;
const SCENERY =
  /^(?:rain|fog|mist|snow|wind|smoke|steam|dust|water|fire|light|sunlight|moonlight|lightning|thunder|silence|darkness|night|dawn|dusk|morning|heat|colou?r|blood|tears|relief|something|nothing)$/;
const PRONOUNS: Record<string, Subject> = {
  he: 'he',
  his: 'he',
  il: 'he',
  он: 'he',
  she: 'she',
  her: 'she',
  elle: 'she',
  она: 'she',
};
/** A subject comes early. A name after this is more often a place or an object. */
const OPENING_WORDS = 8;
const NARRATED_PARAGRAPHS = 3;

/** A card that is named for its job or its world is nobody in the story. */
export const isNarrator = (author: string): boolean => NARRATOR.test(author);

const nameWords = (name: string) =>
  (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !TITLES.test(word));

export function findVoices(parts: readonly Part[], author: string, isWriter: boolean, goesBy?: Pronoun): Voices {
  const hasQuotes = parts.some(({ spoken, text }) => spoken || LEADS_INTO_SPEECH.test(text));
  const isAction = ({ opened, text }: Part) => opened === '*' || text.startsWith('*');
  // With actions between asterisks and no quotation marks, all the rest is speech.
  const isStarred = !hasQuotes && !isWriter && parts.some(isAction);
  if (!hasQuotes && !isStarred && (isWriter || !isNarration(parts)) && !parts.some(({ label }) => label)) {
    return { voices: parts.map(() => ({ speaker: author, cue: 0 })), hasOthers: false, isFirstPerson: false };
  }

  const own = isNarrator(author) ? [] : nameWords(author);
  const isAuthor = (name: string) => nameWords(name).every((word) => own.includes(word)) && own.length > 0;
  const isSpeech = (part: Part) => part.spoken || (isStarred && !isAction(part));
  const told = parts.map((part) => (part.label ? '' : narrationIn(part, isSpeech(part))));
  const isFirstPerson = told.some((text) => FIRST_PERSON.test(text));

  const subjectsTold = told.map((text) => subjectOf(text, own));

  let actor = own.length > 0 ? AUTHOR : SOMEONE;
  /** The pronoun that the author has gone by, and whether a new one could mean anyone else. */
  let pronoun: Subject = goesBy;
  let isCrowded = false;
  let isAuthorNamed = false;
  let othersSpoke = false;
  let isSetHere = false;
  /** Speeches that open their paragraph, and wait for it to say whose they are. */
  let waiting: number[] = [];
  const speakers: (Actor | undefined)[] = [];
  const subjects: Actor[] = [];

  function follow(subject: Subject, text: string, at: number, speaks: boolean): Actor | undefined {
    if (subject === 'I' || subject === 'author') return AUTHOR;
    const isTag = speaks || SPEAKS.test(text);
    if (subject === 'you') return speaks || YOU_SAY.test(text) ? { is: 'other', at } : undefined;
    // A writer seldom voices anyone else, and after "he looks tired" goes on speaking themselves.
    if (isWriter && isFirstPerson && !isTag && !(subject === 'other' && SOMEONE_ACTS.test(text))) {
      return FIRST_PERSON.test(text) ? AUTHOR : undefined;
    }
    if (subject !== 'he' && subject !== 'she') return subject && { is: 'other', at };
    // A new paragraph may answer whoever spoke in the last, so the name does not carry over.
    if (actor.is === 'other') return actor.name && !isSetHere ? { is: 'other', at } : actor;
    if (isFirstPerson) return { is: 'other', at };
    // A message that opens with "he" may go on about anyone from the message before.
    const isUnsure = isCrowded || (!isAuthorNamed && subjectsTold.includes('other'));
    if (pronoun ? pronoun !== subject : isUnsure) return { is: 'other', at };
    pronoun = subject;
    return AUTHOR;
  }

  function settle(as: Actor): void {
    for (const at of waiting) speakers[at] = as;
    waiting = [];
  }

  for (const [at, part] of parts.entries()) {
    if (part.line !== parts[at - 1]?.line) {
      // In an exchange, a bare line may be anybody's.
      settle(othersSpoke ? SOMEONE : actor);
      isSetHere = false;
    }
    const narration = told[at] ?? '';
    const speaks = isSpeech(part);
    const name = part.label || (speaks ? findTag(part.text)?.name || NAMED_AFTER.exec(part.text)?.[1] : '');
    const isNamed = name && (part.label || /^(?:author|other)$/.test(subjectOf(name, own) ?? ''));
    const next: Actor | undefined = isNamed
      ? isAuthor(name)
        ? AUTHOR
        : { is: 'other', name }
      : follow(subjectsTold[at], narration, at, speaks);
    if (next) {
      // What a listener does after a speech, in the first person, does not make it theirs.
      settle(speaks || !(isFirstPerson || isWriter) || next === AUTHOR ? next : othersSpoke ? SOMEONE : actor);
      [actor, isSetHere] = [next, true];
    }
    const words = narration ? wordsOf(narration) : [];
    const strangers = words.filter((word) => !own.includes(word.lower.replace(/['’]s$/, '')));
    const isAlone = !mentionsSomeone(strangers) && !TOUCHES_ANOTHER.test(narration);
    if (subjectsTold[at] === 'author' && !TOUCHES_ANOTHER.test(narration))
      pronoun ??= possessiveIn(narration, isCrowded);
    isAuthorNamed ||= subjectsTold[at] === 'author';
    isCrowded ||= !isAlone || actor !== AUTHOR;
    subjects.push(actor);
    if (!speaks && !part.label && !LEADS_INTO_SPEECH.test(part.text)) continue;
    if (isSetHere || !speaks) speakers[at] = actor;
    else waiting.push(at);
    othersSpoke ||= isSetHere && actor !== AUTHOR;
  }
  settle(othersSpoke ? SOMEONE : actor);

  const hasOthers = speakers.some((speaker) => speaker?.is === 'other');
  const voices = parts.map((part, at): Voice => {
    const speaker = speakers[at];
    if (speaker && (isSpeech(part) || part.label)) {
      if (speaker.is === 'author' || speaker.name)
        return { speaker: speaker.is === 'author' ? author : (speaker.name ?? ''), cue: 0 };
      return { speaker: '', cue: speaker.at !== undefined && speaker.at < at ? at - speaker.at : 0 };
    }
    const isOwn = subjects[at] === AUTHOR;
    if (speaker?.is === 'other' && !FIRST_PERSON.test(told[at] ?? '')) return { speaker: '', cue: 0 };
    if (isFirstPerson || (!hasOthers && (isOwn || isWriter || isStarred))) return { speaker: author, cue: 0 };
    // Among other people's lines, the name is kept only where the narration would have nobody without it.
    const needsName = isOwn && (/^\*\p{Ll}/u.test(part.text) || /^s?he$/.test(subjectOf(part.text, own) ?? ''));
    return { speaker: needsName ? author : '', cue: 0 };
  });
  return { voices, hasOthers, isFirstPerson };
}

/** With no marks, a message may be all speech. Nobody talks for this long without a word of themselves. */
function isNarration(parts: readonly Part[]): boolean {
  const paragraphs = new Set(parts.map(({ line }) => line)).size;
  return paragraphs >= NARRATED_PARAGRAPHS && !parts.some(({ text }) => FIRST_PERSON.test(text));
}

/** The words of a part that are not spoken: all but its quotations, or the tag after a speech. */
function narrationIn({ text, spoken }: Part, isSpeech: boolean): string {
  if (!isSpeech) return text.replace(QUOTED, ' ');
  return spoken ? (AFTER_SPEECH.exec(text)?.[1] ?? '') : '';
}

/** As in "Sefa sets down her lamp". With others about, only "herself" is sure to be her own. */
function possessiveIn(narration: string, isCrowded: boolean): Subject {
  const [, word] = (isCrowded ? /\b(him|her)self\b/ : /\b(his|her) \p{Ll}/u).exec(narration) ?? [];
  return word === undefined ? undefined : word === 'her' ? 'she' : 'he';
}

function subjectOf(narration: string, own: readonly string[]): Subject {
  const words = wordsOf(narration.slice(0, 120)).filter((word) => word !== PAUSE);
  for (const [at, { lower, capital, terms }] of words.slice(0, OPENING_WORDS).entries()) {
    const word = lower.replace(/['’](?:s|d|m|ll|ve|re)$/, '');
    if (/^(?:i|my|я|je|ich)$/.test(word)) return 'I';
    if (/^your?$/.test(word)) return word === 'you' ? 'you' : undefined;
    if (Object.hasOwn(PRONOUNS, word)) return PRONOUNS[word];
    // "Sefa's brother" is not Sefa.
    if (own.includes(word)) return word !== lower && PEOPLE.has(words[at + 1]?.terms[0] ?? '') ? 'other' : 'author';
    if (TITLES.test(word) && own.includes(words[at + 1]?.lower ?? '')) continue;
    const [term] = terms;
    if (/^some(?:one|body)$/.test(word) || (word === 'voice' && at < 4) || (word === 'they' && SPEAKS.test(narration)))
      return 'other';
    if (!term || SLIGHT.has(term)) continue;
    const before = words[at - 1]?.lower ?? '';
    const isName =
      capital && (at > 0 ? !BEFORE_PLACE.test(before) : !SCENERY.test(word) && isSubject(word, words[1]?.lower));
    // "The innkeeper spits" has a person in it, whatever they are called.
    const isCalled = at < 4 && words.slice(0, Math.min(at, 2)).some(({ lower }) => /^(?:the|an?|one)$/.test(lower));
    if (isName || PEOPLE.has(term) || (isCalled && (SPEAKS.test(narration) || TRADE.test(word)))) return 'other';
  }
  return undefined;
}
