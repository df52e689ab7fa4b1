import { type Claim, claimsOf, withoutClaims } from '../../../memory/memory';
import { countTokens } from '../../../story/tokens';
import { withoutAlreadySent } from '../../already-sent';
import { withoutBlock } from '../../field/block';
import { renderInert } from '../../inert';
import type { Reply, Request } from './exchange';
import type { ContextChanges, ContextParts, ScriptApi } from './script-api';
import { paragraphsBefore, paragraphsIn } from './story';

type Memory = NonNullable<Request['memory']>;
type Added = Pick<Memory, 'serial' | 'stable' | 'recalled'> & { dropped?: number[] };

/** The block that the extension keeps in Memory when it has no companion, known by its checksum. */
const blockIn = (memory: string) => /\[End of Erstwhile \w+\]/.exec(memory)?.[0];

/** Puts memory into each prompt as it is built, and saves nothing. It never waits for the extension. */
export class Delivery {
  otherTokens = 0;
  turn: Reply['turn'];
  private held: { memory: Memory; story: string; source: string[]; block?: string } | undefined;
  private added: Added | undefined;

  constructor(private readonly api: ScriptApi) {}

  async hold(memory: Memory | null, paragraphs: string[]): Promise<void> {
    const [story, field] = await Promise.all([this.api.story.id(), this.api.memory.get()]);
    this.held = memory
      ? { memory, story, source: paragraphs.slice(0, memory.reach), block: blockIn(field) }
      : undefined;
  }

  async add(parts: ContextParts): Promise<ContextChanges | undefined> {
    const field = parts.memory.active ? parts.memory.content : '';
    const own = withoutBlock(field);
    const others = [parts.systemPrompt, parts.authorsNote, ...parts.lorebookEntries.map(([, entry]) => entry)];
    const siteTexts = [own, ...others.map(({ active, content }) => (active ? content : ''))];
    this.otherTokens = countTokens(siteTexts.join(''));
    this.added = undefined;

    const { held } = this;
    const [story, sections] = await Promise.all([this.api.story.id(), this.api.document.scan()]);
    const paragraphs = paragraphsIn(sections);
    const before = paragraphsBefore(sections, parts);
    const withNone = { memory: { active: parts.memory.active, content: own } };
    // A new block means that the panel was closed, and the extension has gone back to writing Memory.
    if (!held || (blockIn(field) && blockIn(field) !== held.block)) {
      return before < paragraphs.length && blockIn(field) ? withNone : undefined;
    }
    if (story !== held.story) return withNone;
    if (held.source.some((text, index) => text !== paragraphs[index])) {
      if (!parts.dryRun) this.turn = { serial: held.memory.serial, arrived: false };
      return withNone;
    }

    this.added = toAdd(held.memory, before, siteTexts);
    const { stable, recalled } = this.added;
    return {
      memory: { active: true, content: [own, stable].filter(Boolean).join('\n\n') },
      // Lore goes near the end of the prompt, which spares the site's cache of the rest.
      temporaryLorebookEntries: recalled ? [{ name: 'Erstwhile', content: recalled, active: true }] : [],
    };
  }

  /** Another script may have taken it out again, or the site cut it. */
  check(prompt: string): void {
    if (!this.added) return;
    const { serial, stable, recalled, dropped } = this.added;
    const lines = `${stable}\n${recalled}`.split('\n');
    this.turn = { serial, dropped, arrived: lines.every((line) => prompt.includes(line.trim())) };
  }
}

/** What the story says after `paragraph`, where the model is to write, has not happened yet. */
function toAdd(held: Memory, paragraph: number, siteTexts: string[]): Added {
  const whole = { sections: held.sections, omit: 0 };
  const isLater = ({ sources }: Claim) => paragraph < held.reach && (sources.at(-1) ?? 0) > paragraph;
  const later = claimsOf(whole).flatMap((claim, number) => (isLater(claim) ? number : []));
  const { memory, dropped } = withoutAlreadySent(
    { memory: withoutClaims(whole, later), dropped: later },
    () => siteTexts,
  );
  return dropped.length > 0 ? { ...renderInert(memory), serial: held.serial, dropped } : held;
}
