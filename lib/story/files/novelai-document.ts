import msgpackr from 'msgpackr/unpack-no-eval';
import * as v from 'valibot';
import { InputError } from '../../errors';
import { checkStorySize } from '../limits';
import { expectShape } from './saved';

const TEXT = 1;
const INSTRUCTION = 10;
const [CREATE, UPDATE, REMOVE] = [0, 1, 2] as const;
/** As an anchor, the start of the story. */
const START = 0;

const sectionSchema = v.object({ type: v.number(), text: v.nullish(v.string()), source: v.nullish(v.number()) });
const partSchema = v.object({ from: v.number(), delete: v.string(), insert: v.string() });
const editSchema = v.union([v.object({ to: sectionSchema }), v.object({ parts: v.array(partSchema) })]);
const diffSchema = v.union([
  editSchema,
  v.pipe(
    v.object({ diff: editSchema }),
    v.transform(({ diff }) => diff),
  ),
]);
const documentSchema = v.object({
  sections: v.map(v.number(), sectionSchema),
  order: v.array(v.number()),
  dirtySections: v.nullish(
    v.map(
      v.number(),
      v.variant('type', [
        v.object({ type: v.literal(CREATE), section: sectionSchema, after: v.nullish(v.number()) }),
        v.object({ type: v.literal(UPDATE), diff: diffSchema }),
        v.object({ type: v.literal(REMOVE) }),
      ]),
    ),
  ),
});
type Section = v.InferOutput<typeof sectionSchema>;

// NovelAI tags its classes with these types. Their fields are all that we need.
for (const type of [20, 30, 31, 40, 41, 42]) msgpackr.addExtension({ type, read: (fields: unknown) => fields });

/** The text of a document's sections, with the changes typed since its last generation applied on top. */
export function documentParagraphs(base64: string): string[] {
  const { sections, order, dirtySections } = expectShape(documentSchema, unpack(base64), { part: 'document' });
  const followers = new Map<number, number[]>();
  const last: number[] = [];
  for (const [id, change] of dirtySections ?? []) {
    if (change.type === REMOVE) sections.delete(id);
    else if (change.type === UPDATE) sections.set(id, updated(sections.get(id), change.diff));
    else {
      sections.set(id, change.section);
      if (typeof change.after !== 'number') last.push(id);
      else if (!followers.get(change.after)?.push(id)) followers.set(change.after, [id]);
    }
  }

  // Each new section goes straight after its anchor, which may itself be new.
  const placed = new Set<number>();
  const waiting = [START, ...order, ...last].reverse();
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    if (placed.has(id)) continue;
    placed.add(id);
    for (const follower of followers.get(id) ?? []) waiting.push(follower);
  }
  if ([...followers.keys()].some((anchor) => !placed.has(anchor))) {
    throw new InputError('file.novelAiPlace');
  }

  const texts = [...placed].flatMap((id) => {
    const section = sections.get(id);
    return section?.type === TEXT && section.source !== INSTRUCTION ? (section.text ?? []) : [];
  });
  // MessagePack can refer to one text many times, so a small file can stand for a huge story.
  checkStorySize(texts.reduce((sum, text) => sum + text.length, 0));
  return texts;
}

function unpack(base64: string): unknown {
  try {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
    return new msgpackr.Unpackr({ moreTypes: true, mapsAsObjects: false }).unpack(bytes);
  } catch {
    throw new InputError('file.novelAiPacking');
  }
}

function updated(section: Section | undefined, diff: v.InferOutput<typeof editSchema>): Section {
  if ('to' in diff) return diff.to;
  const before = section?.text ?? '';
  let text = '';
  let at = 0;
  for (const part of diff.parts) {
    text += before.slice(at, at + part.from) + part.insert;
    at += part.from;
    if (part.from < 0 || !before.startsWith(part.delete, at)) {
      throw new InputError('file.novelAiEdit');
    }
    at += part.delete.length;
  }
  return { type: TEXT, ...section, text: text + before.slice(at) };
}
