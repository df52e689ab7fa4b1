import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { expectNoGap } from '../support/local-apps';
import { LOOPBACK_ONLY } from '../support/loopback';
import { button, confirm } from '../support/pages';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { openStory } from '../support/sillytavern-behaviour';
import { newStory, QUESTION } from '../support/test-story';

const MURDER = 'Corvin murdered the harbour master with a boat hook.';

let tavern, browser, probe, st;
const view = async () => (await probe.tab(tavern.url)).story;
const inApp = (action, argument?) => st.page.evaluate(action, argument);
const open = (story, messages?) => openStory({ st, probe, tavern }, story, messages);
const pin = (story, text) => probe.ask('act', { story, action: { type: 'set-note', text } });
const counts = (passages) => expect.poll(async () => (await view())?.coverage.passages).toBe(passages);
const popup = async () => browser.open(`popup.html?tab=${await probe.tabId(tavern.url)}`);

/** As another program would: the file is changed, and the chat opened again. */
async function rewrite(name, change) {
  await inApp(
    async (change) => {
      const { chat, saveChat, reloadCurrentChat } = SillyTavern.getContext();
      chat.splice(0, chat.length, ...change);
      await saveChat();
      await reloadCurrentChat();
    },
    change(tavern.readChat(name)),
  );
}

beforeAll(async () => {
  [tavern, browser] = await Promise.all([startSillyTavern(), launch({ args: [LOOPBACK_ONLY] })]);
  browser.context.setDefaultTimeout(20_000);
  probe = probeOf(await browser.open('popup.html'));
  st = await visitSillyTavern(await browser.context.newPage(), tavern);
});
afterAll(() => Promise.all([browser, tavern].map((part) => part?.close())));

describe('hidden messages', () => {
  it('are remembered where they were hidden before install, until the writer says otherwise', async () => {
    const story = newStory(140);
    await open(
      story,
      story.passages.map((mes, at) => ({ mes, is_system: at < 115 })),
    );
    const prompt = await st.send(QUESTION);
    expect(prompt).toContain(story.hidingPlace);
    await expectNoGap(probe, tavern.url, story.passages, prompt);

    const page = await popup();
    await page.getByText('115 hidden messages').waitFor();
    await button(page, 'Leave Them Out').click();
    await counts(27);
    await page.close();
    expect(await st.send(QUESTION)).not.toContain(story.hidingPlace);
  });

  it.each(['0-99', '1-99', '0-139'])('keep the memory and the writer’s edit after /hide %s', async (range) => {
    const story = await open(newStory(140));
    const [node] = (await probe.ask('timeline', { story: story.id })).nodes;
    await probe.ask('act', { story: story.id, action: { type: 'edit', node, text: 'Odo kept his word.' } });
    await st.command(`/hide ${range}`);
    const prompt = await st.send(QUESTION);
    expect(prompt).toContain('Odo kept his word.');
    expect(prompt).toContain(story.hidingPlace);
    await counts(142);
  });

  it('give a branch nothing from after it', async () => {
    const story = newStory(150);
    await open(story, story.passages.with(110, MURDER));
    await st.command('/hide 0-140');
    const question = 'Who murdered the harbour master?';
    expect(await st.send(question)).toContain('boat hook');
    await st.command('/branch-create 60');
    await counts(61);
    const prompt = await st.send(question);
    expect(prompt).not.toContain('boat hook');
    expect(Math.max(...[...prompt.matchAll(/On day (\d+)/g)].map(([, day]) => Number(day)))).toBe(60);
  });

  it('are gone once deleted, one or all', async () => {
    const story = await open(newStory(60));
    await st.command('/hide 0-39');
    expect(await st.send(QUESTION)).toContain(story.hidingPlace);
    await st.command('/cut 2');
    expect(await st.send(QUESTION)).not.toContain(story.hidingPlace);
    await st.command('/cut 0-{{lastMessageId}}');
    expect(await st.send('What happened on the voyage?')).not.toContain('On day');
  });
});

it('a new chat with a deleted one’s name is a clean story', async () => {
  const story = await open(newStory(304));
  await pin(story.id, 'Odo fears deep water.');
  await rewrite(story.name, (messages) => messages.slice(200));
  await expect.poll(async () => (await view()).coverage.trimmed).toBe(200);
  await st.command('/delchat');
  await st.command('/newchat');
  await st.command(`/renamechat ${story.name}`);
  await expect.poll(async () => (await view())?.title).toContain(story.name);
  expect(await st.send(QUESTION)).not.toMatch(/deep water|On day|bell tower/);
  await counts(3);
  expect((await probe.ask('story', { story: story.id })).coverage.passages).toBe(304);
});

it('a checkpoint says whose switch it took, and offers to turn on', async () => {
  const story = await open(newStory(100));
  await st.command('/checkpoint-create mesId=90 Before the Storm');
  await probe.ask('changeSettings', { story: story.id, set: { enabled: false } });
  await st.command('/checkpoint-go 90');
  await expect.poll(async () => (await view())?.title).toContain('Before the Storm');
  const page = await popup();
  await page.getByText(`Memory is off because it is off in “Seraphina: ${story.name}”`).waitFor();
  await button(page, 'Turn On Here').click();
  await page.getByText('Memory is off because').waitFor({ state: 'detached' });
  await page.close();
  expect(await st.send(QUESTION)).toContain(story.hidingPlace);
  expect((await probe.ask('story', { story: story.id })).status.code).toBe('off');
});

it('a trimmed start stays when its first messages are shown again', async () => {
  const story = newStory(140);
  await open(story, story.passages.with(50, MURDER));
  const all = tavern.readChat(story.name);
  await rewrite(story.name, () => all.slice(100));
  await expect.poll(async () => (await view()).coverage.trimmed).toBe(100);
  await rewrite(story.name, () => all.toSpliced(3, 97));
  expect(await st.send('Who murdered the harbour master?')).toContain('boat hook');
  expect((await probe.passages(tavern.url)).slice(0, 140)).toEqual(story.passages.with(50, MURDER));
});

describe('Continue From', () => {
  const CELLAR = ['The cellar door slammed, and water poured through the grate.', 'It had reached Marit’s chin.'];
  let old, next, dashboard;

  async function continueFrom(story, from) {
    dashboard = await browser.open(`sidepanel.html?story=${story}`);
    await button(dashboard, 'Continue From…').click();
    await dashboard.getByLabel('The earlier story').selectOption(from);
    await confirm(dashboard, 'Continue');
  }

  it('sends the last scene', async () => {
    const story = newStory(140);
    old = await open(story, [...story.passages, ...CELLAR]);
    await pin(old.id, 'Odo fears deep water.');
    await probe.ask('changeSettings', { story: old.id, set: { method: 'layers' } });
    next = await open(newStory(4));
    await pin(next.id, 'Marit is left-handed.');
    await continueFrom(next.id, old.id);
    const prompt = await st.send('What do we do now?');
    for (const text of [...CELLAR, 'deep water']) expect(prompt).toContain(text);
    expect((await view()).settings.method).toBe('auto');
  });

  it('names the story, and one click undoes it', async () => {
    await dashboard.getByText(`Continues from “Seraphina: ${old.name}”`).waitFor();
    await button(dashboard, 'Undo Continue From').click();
    await counts(6);
    await dashboard.close();
    const prompt = await st.send('Did the cellar flood?');
    expect(prompt).not.toMatch(/grate|deep water/);
    expect(prompt).toContain('left-handed');
  });

  it('is open to a second chat of a group, which starts clean though it has the same three greetings', async () => {
    const names = ['Odo', 'Marit', 'Corvin'];
    const greetings = names.map((name) => ({
      name,
      is_user: false,
      mes: `${name} looks up and waves you over to the fire.`,
    }));
    await inApp(async (greetings) => {
      const { getRequestHeaders, getCharacters } = SillyTavern.getContext();
      const post = (path, body) =>
        fetch(path, { method: 'POST', headers: getRequestHeaders(), body: JSON.stringify(body) });
      for (const { name, mes } of greetings) await post('/api/characters/create', { ch_name: name, first_mes: mes });
      const members = greetings.map(({ name }) => `${name}.png`);
      await post('/api/groups/create', { name: 'Crew', members, chat_id: 'crew', chats: ['crew'] });
      await getCharacters();
    }, greetings);
    const story = newStory(120);
    const played = story.passages.map((mes, at) => ({ mes, is_user: at % 2 === 0, name: at % 2 ? 'Odo' : 'User' }));
    tavern.writeChat('crew', [...greetings, ...played], join(tavern.user, 'group chats/crew.jsonl'));
    await st.command('/go Crew');
    await counts(123);
    const first = (await view()).id;
    await pin(first, 'Odo fears deep water.');
    await probe.ask('changeSettings', { story: first, set: { enabled: false } });

    await st.command('/newchat');
    await counts(3);
    const second = await view();
    expect(await probe.passages(tavern.url)).toEqual(greetings.map(({ mes }) => mes));
    expect(second.settings.enabled).toBe(true);
    expect((await probe.ask('memory', { story: second.id })).text).toBe('');
    await continueFrom(second.id, first);
    await counts(126);
    expect((await probe.ask('memory', { story: second.id })).text).toContain('deep water');
  });
});
