import type { Reply } from './exchange';
import type { ContextParts, ScriptApi } from './script-api';

/** Nothing is known of how much a panel will hold, so a long story goes in parts. */
const PART_CHARACTERS = 100_000;

type Sections = Awaited<ReturnType<ScriptApi['document']['scan']>>;

/** The story's paragraphs. Instructions to the model are no part of it. */
export function paragraphsIn(sections: Sections): string[] {
  return sections.flatMap(({ section: { text, source } }) => (source !== 'instruction' && text.trim() ? text : []));
}

/** How many whole paragraphs come before the place of a generation. None, for one in the middle at an unknown place. */
export function paragraphsBefore(sections: Sections, { inlineGeneration, generationPosition }: ContextParts): number {
  const at = sections.findIndex(({ sectionId }) => sectionId === generationPosition?.sectionId);
  const text = sections[at]?.section.text;
  if (!generationPosition || text === undefined) return inlineGeneration ? 0 : paragraphsIn(sections).length;
  const isAtItsEnd = generationPosition.offset >= text.trimEnd().length;
  return paragraphsIn(sections.slice(0, isAtItsEnd ? at + 1 : at)).length;
}

/** The story as the extension has been told it. */
export class Told {
  paragraphs: string[] = [];
  private version = 0;
  /** The scan that is being told in parts. */
  private telling: string[] | undefined;

  constructor(private readonly api: ScriptApi) {}

  holds(version: number): boolean {
    return version > 0 && version === this.version;
  }

  async change(version: number, rescan: boolean): Promise<Reply['change']> {
    const afresh = !this.holds(version);
    if (!afresh && !rescan && !this.telling) return undefined;
    const now = (!afresh && this.telling) || paragraphsIn(await this.api.document.scan());
    const told = afresh ? [] : this.paragraphs;

    let at = 0;
    let kept = 0;
    const shorter = Math.min(told.length, now.length);
    while (at < shorter && told[at] === now[at]) at++;
    while (at + kept < shorter && told[told.length - 1 - kept] === now[now.length - 1 - kept]) kept++;
    const remove = told.length - kept - at;
    let end = at;
    for (let size = 0; end < now.length - kept && size < PART_CHARACTERS; end++) size += now[end]?.length ?? 0;

    const more = end < now.length - kept;
    this.telling = more ? now : undefined;
    if (!afresh && remove === 0 && end === at) return undefined;
    this.paragraphs = [...now.slice(0, end), ...now.slice(now.length - kept)];
    return { version: ++this.version, at, remove: afresh ? undefined : remove, insert: now.slice(at, end), more };
  }
}
