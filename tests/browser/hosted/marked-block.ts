import { expect, it } from 'vitest';
import { render } from '../../../lib/memory/render';
import { FACT, newStory, QUESTION } from '../../support/test-story';
import type { Desk } from './desk';

/** For a site that builds its prompt from a box on the page, and cannot be made to wait. */
export function keepsItsBlockFresh(desk: Desk, driver, passages = 400) {
  it.each([
    ['an edit', FACT('the cracked sundial')],
    ['a deletion', ''],
  ])('sends the rest of the memory, and nothing that is gone, in the same instant as %s', async (_, text) => {
    const site = driver();
    const story = await desk.beginWithMemory(site, newStory(passages));
    const [, , ...later] = (await site.held()).split('[Recalled')[0].trim().split('\n');
    const kept = later.filter((line) => !line.includes(story.hidingPlace));
    const prompt = await site.editAndSend(2, text, QUESTION);
    expect(prompt).not.toContain(story.hidingPlace);
    expect(kept.length).toBeGreaterThan(0);
    for (const line of kept) expect(prompt).toContain(line);
  });

  it('writes only what the worker hands it while the writer types and corrects at the end', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site, newStory(passages));
    const { written, prepared } = await site.frame().evaluate(
      async ([last, opening]) => {
        const seen = { written: [], prepared: [] };
        addEventListener(
          'input',
          ({ target }) => target.localName === 'textarea' && seen.written.push(target.value),
          true,
        );
        addEventListener('erstwhile:to-page', ({ detail }) => seen.prepared.push(JSON.parse(detail).prepared?.memory));
        await standIn.scrollTo?.(last);
        let text = opening;
        for (const key of '<<<<ey. Marit sold the boar<t to Corvin.') {
          text = key === '<' ? text.slice(0, -1) : text + key;
          standIn.rewrite(last, text);
          await new Promise((resolve) => setTimeout(resolve, 25));
        }
        return seen;
      },
      [passages - 1, story.passages.at(-1)],
    );
    await expect.poll(async () => (await desk.known()).at(-1)).toContain('boat to Corvin.');
    const texts = prepared.filter(Boolean).map((memory) => render(memory).text);
    expect(written.filter((value) => !texts.some((text) => value.includes(`]\n${text}\n[End`)))).toEqual([]);
  });
}
