import { expect, it } from 'vitest';
import type { Probe } from './extension-probe';
import { FACT, newStory, QUESTION, type TestStory } from './test-story';

/** How a writer uses one site. Passages are counted from 0; in a chat, the even ones are the writer's. */
export interface Driver {
  /** The address of the site's tab. */
  url(): string;
  /** Opens the story of this name, and creates it the first time. Use the site's own navigation if it has any. */
  open(story: TestStory): Promise<void>;
  /** Sends a turn, waits for the reply to land, and returns all the text that the story's model was given. */
  send(text: string): Promise<string>;
  edit(index: number, text: string): Promise<void>;
  /** Takes back the newest reply. */
  undo(): Promise<void>;
  /** The text of each passage, as the site keeps it. */
  saved(): Promise<string[]>;
  /** Changes the site so that the adapter cannot read it. The site itself still works. */
  redesign?(): Promise<void>;
  /** For a site that is handed memory ahead of time: what it now holds for the next turn. */
  held?(): Promise<string>;
  /** The adapter sees the story only when a turn is sent. */
  readsOnSend?: boolean;
}

/**
 * What every adapter does, through the built extension. Call it inside a `describe`.
 * `passages` must be enough to overflow the site's prompt; each is about 45 tokens.
 */
export function behavesLikeASite(setUp: () => { site: Driver; probe: Probe }, { passages = 400 } = {}) {
  async function begin() {
    const { site, probe } = setUp();
    const view = () => probe.tab(site.url());
    const known = () => probe.passages(site.url());

    async function open(story: TestStory) {
      await site.open(story);
      if (site.readsOnSend) await site.send(QUESTION);
      await expect.poll(async () => (await known())[1]).toContain(story.passages[1]);
      const { origin, field } = (await view()).site;
      if (field && !field.allowed) await probe.ask('allowField', { origin, allowed: true });
    }

    /** The next turn, once a site that takes memory ahead of time has had its moment. */
    async function turn(ready: (held: string) => boolean) {
      if (site.held) await expect.poll(async () => ready(await site.held())).toBe(true);
      return site.send(QUESTION);
    }

    const story = newStory(passages);
    await open(story);
    return { site, probe, story, view, known, open, turn };
  }

  const holds = (text: string) => (held: string) => held.includes(text);

  it('reads the whole story, in order', async () => {
    const { story, known } = await begin();
    await expect.poll(async () => (await known()).slice(0, passages)).toEqual(story.passages);
  });

  it('delivers an early fact, shows a receipt for it, and leaves the saved story alone', async () => {
    const { site, probe, story, view, turn } = await begin();
    const prompt = await turn(holds(story.hidingPlace));
    expect(prompt).toContain(FACT(story.hidingPlace));
    expect(prompt.split(story.passages[20]), 'the site itself no longer sends this').toHaveLength(1);

    const { id } = (await view()).story;
    await expect
      .poll(() => probe.ask('receipt', { story: id }))
      .toMatchObject({ delivered: true, text: expect.stringContaining(story.hidingPlace) });
    const saved = await site.saved();
    expect(saved.slice(0, passages)).toEqual(story.passages);
    expect(saved.slice(passages).join('\n')).not.toContain(story.hidingPlace);
  });

  it('follows an edit, and the edit taken back', async () => {
    const { site, story, turn } = await begin();
    await turn(holds(story.hidingPlace));

    await site.edit(2, FACT('the cracked sundial'));
    const edited = await turn(holds('the cracked sundial'));
    expect(edited).toContain('the cracked sundial');
    expect(edited).not.toContain(story.hidingPlace);

    await site.edit(2, story.passages[2]);
    const restored = await turn(holds(story.hidingPlace));
    expect(restored).toContain(story.hidingPlace);
    expect(restored).not.toContain('the cracked sundial');
  });

  it('follows a turn and its undo', async () => {
    const { site, known, view } = await begin();
    const inStep = async () => {
      // The reply to that send is the one thing that such an adapter has not seen yet.
      if (site.readsOnSend) await site.send(QUESTION);
      const saved = (await site.saved()).slice(passages - 1, site.readsOnSend ? -1 : undefined);
      await expect.poll(async () => (await known()).slice(passages - 1)).toEqual(saved);
    };
    await site.send(QUESTION);
    await inStep();
    expect((await view()).story.status.detail).not.toBe('missed-turn');
    const before = (await site.saved()).length;
    await site.undo();
    expect((await site.saved()).length).toBeLessThan(before);
    await inStep();
  });

  it('keeps two stories apart, and knows the first again', async () => {
    const { story, view, open, turn } = await begin();
    await turn(holds(story.hidingPlace));
    const first = (await view()).story.id;

    const other = newStory(passages);
    await open(other);
    const prompt = await turn(holds(other.hidingPlace));
    expect(prompt).toContain(other.hidingPlace);
    expect(prompt).not.toContain(story.hidingPlace);
    expect((await view()).story.id).not.toBe(first);

    await open(story);
    const again = await turn(holds(story.hidingPlace));
    expect(again).toContain(story.hidingPlace);
    expect(again).not.toContain(other.hidingPlace);
    expect((await view()).story.id).toBe(first);
  });

  it('takes its memory away when the story is switched off', async () => {
    const { probe, story, view, turn } = await begin();
    await turn(holds(story.hidingPlace));
    const { id } = (await view()).story;
    await probe.ask('changeSettings', { story: id, set: { enabled: false } });
    expect(await turn((held) => !held.includes(story.hidingPlace))).not.toContain(story.hidingPlace);
    await probe.ask('changeSettings', { story: id, set: { enabled: true } });
    expect(await turn(holds(story.hidingPlace))).toContain(story.hidingPlace);
  });

  it('says so when the site has changed, keeps the story, and lets the turn go', async ({ skip }) => {
    if (!setUp().site.redesign) skip();
    const { site, probe, story, view } = await begin();
    const { id } = (await view()).story;
    await site.redesign();
    expect(await site.send('The tide turned at last.')).toContain('The tide turned at last.');
    await expect
      .poll(async () => {
        const { story, unreadable } = await view();
        return unreadable ? 'cannot-read' : story?.status.code;
      })
      .toBe('cannot-read');
    const kept = await probe.ask('passages', { story: id, from: 0, to: passages });
    expect(kept.map(({ text }) => text)).toEqual(story.passages);
  });
}
