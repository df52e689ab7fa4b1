import * as v from 'valibot';
import { documentParagraphs } from './novelai-document';
import { textToPassages } from './prose';
import { expectShape, type Saved } from './saved';

const storySchema = v.object({
  metadata: v.nullish(v.object({ title: v.nullish(v.string()) })),
  content: v.object({ document: v.nullish(v.string()) }),
});
const firstEditorSchema = v.object({
  content: v.object({ story: v.object({ fragments: v.array(v.object({ data: v.string() })) }) }),
});
const scenarioSchema = v.object({ title: v.nullish(v.string()), prompt: v.string() });

/** A .story file. Those from NovelAI's first editor have fragments of text in place of a document. */
export function readNovelAiStory(file: unknown): Saved {
  const { metadata, content } = expectShape(storySchema, file);
  const text = content.document
    ? documentParagraphs(content.document).join('\n')
    : expectShape(firstEditorSchema, file)
        .content.story.fragments.map(({ data }) => data)
        .join('');
  return { title: metadata?.title, passages: textToPassages(text) };
}

export function readNovelAiScenario(file: unknown): Saved {
  const { title, prompt } = expectShape(scenarioSchema, file);
  return { title, passages: textToPassages(prompt) };
}

/** The `document` field of a .story, saved on its own. */
export function readNovelAiDocument(base64: string): Saved {
  return { passages: textToPassages(documentParagraphs(base64).join('\n')) };
}
