import { expect, it } from 'vitest';
import { expectNoGap } from './local-apps';
import { FACT, newStory, QUESTION } from './test-story';

/** Opens a new chat, and waits until the extension has read it. */
export async function openStory({ st, probe, tavern }, story = newStory(300), messages = story.passages) {
  await st.open(story.name, messages);
  await expect.poll(async () => (await probe.passages(tavern.url))[1]).toBe(story.passages[1]);
  return { ...story, id: (await probe.tab(tavern.url)).story.id };
}

/** The main job, in either browser: one 300-message chat through every way of changing it. */
export function remembersAChat(setUp) {
  let story;

  it('sends an early fact with no click, leaves no gap, and saves nothing of ours', async () => {
    const { st, probe, tavern } = setUp();
    story = await openStory(setUp());
    const prompt = await st.send(QUESTION);
    expect(prompt).toContain(FACT(story.hidingPlace));
    await expectNoGap(probe, tavern.url, story.passages, prompt);

    const saved = tavern.readChat(story.name);
    expect(saved.slice(0, 300).map(({ mes, is_system }) => !is_system && mes)).toEqual(story.passages);
    expect(JSON.stringify(saved.slice(3))).not.toMatch(/bell tower|erstwhile|story so far/i);
  });

  it('sends nothing from an edited message', async () => {
    const { st } = setUp();
    await st.edit(2, FACT('the cracked sundial'));
    const prompt = await st.send(QUESTION);
    expect(prompt).toContain('the cracked sundial');
    expect(prompt).not.toContain(story.hidingPlace);
  });

  it('sends nothing from a hidden message, which raises no event', async () => {
    const { st } = setUp();
    await st.command('/hide 2');
    expect(await st.send(QUESTION)).not.toContain('sundial');
    await st.command('/unhide 2');
  });

  it('sends nothing from a reply that is swiped away', async () => {
    const { st, tavern, probe } = setUp();
    const reply = tavern.readChat(story.name).at(-1).mes;
    const prompt = await st.swipe();
    expect(prompt).toContain('the cracked sundial');
    expect(prompt).not.toContain(reply);
    const swiped = tavern.readChat(story.name).at(-1).mes;
    await expect.poll(async () => (await probe.passages(tavern.url)).slice(-2)).toEqual([QUESTION, swiped]);
  });

  it('sends nothing from a deleted message', async () => {
    const { st } = setUp();
    await st.command('/cut 2');
    const prompt = await st.send(QUESTION);
    expect(prompt).toContain('[The story so far]');
    expect(prompt).not.toContain('sundial');
  });

  it('gives a branch its own past, and no text or note from after it', async () => {
    const { st, probe, tavern } = setUp();
    await probe.ask('act', { story: story.id, action: { type: 'set-note', text: 'Odo fears deep water.' } });
    await st.command('/branch-create 149');
    await expect.poll(async () => (await probe.passages(tavern.url)).length).toBe(150);
    const prompt = await st.send(`What happened on day 200 of voyage, and on day 250?`);
    expect(prompt).toContain('[The story so far]');
    expect(prompt).not.toContain('Odo fears deep water');
    const days = [...prompt.matchAll(/On day (\d+)/g)].map(([, day]) => Number(day));
    expect(Math.max(...days)).toBe(150);
    expect((await probe.tab(tavern.url)).story.id).not.toBe(story.id);
  });
}
