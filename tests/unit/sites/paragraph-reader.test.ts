import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ParagraphReader } from '../../../lib/sites/field/paragraph-reader';
import { textToPassages } from '../../../lib/story/files/prose';

it('reads prose and transcripts after any edits as it would afresh', async () => {
  const paragraph = fc.constantFrom('', ' ', 'Odo: Ahoy.', 'Marit: Who  calls?', 'It rained.', 'One.\nOdo: Two.\r');
  const property = fc.asyncProperty(fc.array(fc.array(paragraph, { maxLength: 300, size: 'max' })), async (stories) => {
    const reader = new ParagraphReader();
    for (const story of stories) expect(await reader.read(story, () => true)).toEqual(textToPassages(story.join('\n')));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
