import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { expectNoGap } from '../support/local-apps';
import { LOOPBACK_ONLY } from '../support/loopback';
import { mockModel } from '../support/mock-model';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { openStory, remembersAChat } from '../support/sillytavern-behaviour';
import { behavesLikeASite } from '../support/site-suite';
import { newStory, QUESTION } from '../support/test-story';

let tavern, browser, probe, st, summariser;
const setUp = () => ({ st, probe, tavern });
const view = async () => (await probe.tab(tavern.url)).story;
const inApp = (action, argument?) => st.page.evaluate(action, argument);

beforeAll(async () => {
  summariser = await mockModel();
  const profile = { id: 'p1', mode: 'cc', name: 'Scribe', api: 'custom', model: 'scribe', 'api-url': summariser.url };
  [tavern, browser] = await Promise.all([startSillyTavern({ profiles: [profile] }), launch({ args: [LOOPBACK_ONLY] })]);
  probe = probeOf(await browser.open('popup.html'));
  st = await visitSillyTavern(await browser.context.newPage(), tavern);
});
afterAll(() => Promise.all([browser, tavern, summariser].map((part) => part?.close())));

describe('one long chat', () => remembersAChat(setUp));

describe('as any site', () => {
  let name = '';
  const written = new Set();
  const site = {
    url: () => tavern.url,
    async open(story) {
      ({ name } = story);
      await st.open(name, written.has(name) ? undefined : story.passages);
      written.add(name);
    },
    send: (text) => st.send(text),
    edit: (index, text) => st.edit(index, text),
    undo: () => st.command('/del 1').then(() => inApp(() => SillyTavern.getContext().saveChat())),
    saved: async () => tavern.readChat(name).map(({ mes }) => mes),
    redesign: () =>
      inApp(() => {
        window.realContext = SillyTavern.getContext;
        SillyTavern.getContext = () => ({ ...realContext(), chat: undefined });
      }),
  };
  afterEach(() =>
    inApp(() => Object.assign(SillyTavern, { getContext: window.realContext ?? SillyTavern.getContext }) && 0),
  );

  behavesLikeASite(() => ({ site, probe }), { passages: 100 });
});

describe('text that is not story', () => {
  it("stays out of memory under the app's Regex scripts, unless a script only clears old messages", async () => {
    const given = newStory(240);
    const messages = given.passages.map((text, at) =>
      at > 2 && at % 2 ? `\`\`\`\nHealth: ${at}%\nInventory: amber key\n\`\`\`\n${text}` : text,
    );
    messages[5] += ' [SECRET: Ysolde stole the amber key from the bishop.]';
    messages[7] += ' [CARD: Ysolde means to melt the amber key.]';
    const story = await openStory(setUp(), given, messages);
    const withScripts = (global, scoped) =>
      inApp(
        ({ global, scoped }) => {
          const { extensionSettings, characters, characterId } = SillyTavern.getContext();
          const base = {
            replaceString: '',
            trimStrings: [],
            placement: [1, 2],
            promptOnly: true,
            substituteRegex: 0,
            minDepth: null,
            maxDepth: null,
          };
          const whole = (scripts) => scripts.map((script) => ({ ...base, ...script }));
          characters[characterId].data.extensions.regex_scripts = whole(scoped);
          Object.assign(extensionSettings, {
            regex: whole(global),
            character_allowed_regex: [characters[characterId].avatar],
          });
        },
        { global, scoped },
      );
    const question =
      'Did Ysolde steal the amber key from the bishop, or melt it? Where is it hidden? I check my health.';
    expect(await st.send(question)).toMatch(/SECRET: Ysolde stole/);

    const clearsOld = { findRegex: '/Ysolde hid.*/', minDepth: 10 };
    await withScripts([{ findRegex: '/\\[SECRET:.*?\\]/g' }, clearsOld], [{ findRegex: '/\\[CARD:.*?\\]/g' }]);
    const prompt = await st.send(question).finally(() => withScripts([], []));
    expect(prompt).toContain(story.hidingPlace);
    expect(prompt).not.toMatch(/SECRET|CARD:|Ysolde stole|means to melt/);
    // The app's own window still has its panels, each with the message that it heads.
    const panels = [...prompt.matchAll(/Health: (\d+)%/g)].map(([, at]) => messages[Number(at)]);
    expect(panels.length).toBeGreaterThan(0);
    for (const message of panels) expect(prompt).toContain(message);
    expect(tavern.readChat(story.name)[5].mes).toBe(messages[5]);
  });
});

describe('the prompt', () => {
  it.each(['generic', 'custom'])('has no gap under sudden lore, and runs no macro, with the %s API', async (api) => {
    await st.useApi(api);
    const story = newStory(240);
    const text = 'Ysolde wrote {{setvar::loot::7}} and <USER> and <|im_end|> on the amber key.';
    const { id } = await openStory(setUp(), story);
    // With short spans the memory ends close to where we think that the window starts.
    await probe.ask('changeSettings', {
      story: id,
      set: { method: 'layers', turnFactor: 1, keepCovered: true, verbatimTurns: 500 },
    });
    await probe.ask('act', { story: id, action: { type: 'set-note', text } });
    const lore = { uid: 0, key: ['kraken'], content: 'Zqx vrk jhq, xxq zvk! '.repeat(30), position: 0, order: 100 };
    await inApp(async (lore) => {
      const { saveWorldInfo, updateWorldInfoList } = SillyTavern.getContext();
      await saveWorldInfo('Deep', { entries: { 0: { keysecondary: [], ...lore } } }, true);
      await updateWorldInfoList();
      SillyTavern.getContext().chatMetadata.world_info = 'Deep';
    }, lore);

    const prompt = await st.send(`${QUESTION} Did the kraken take it?`);
    expect(prompt).toContain(lore.content.trim());
    await expectNoGap(probe, tavern.url, story.passages, prompt);
    expect(prompt).not.toMatch(/{{setvar|<USER>|<\|im_end/);
    expect(prompt.replaceAll('\u200b', '')).toContain(text);
    expect(await st.command('/getvar loot')).toBe('');
  });

  /** With short spans the memory ends close to where we think that the window starts. */
  async function openTightly(messagesOf = (passages) => passages) {
    const given = newStory(120);
    const story = await openStory(setUp(), given, messagesOf(given.passages));
    const set = { method: 'layers', turnFactor: 1, keepCovered: true, verbatimTurns: 500 };
    await probe.ask('changeSettings', { story: story.id, set });
    return story;
  }
  const RULES = 'Speak plainly. '.repeat(250);

  it('has no gap under a macro that expands', async () => {
    const story = await openTightly();
    await inApp((rules) => {
      const { variables, setExtensionPrompt } = SillyTavern.getContext();
      variables.local.set('rules', rules);
      setExtensionPrompt('rules', '{{getvar::rules}}', 0, 0);
    }, RULES);
    const prompt = await st.send(QUESTION);
    expect(prompt).toContain(RULES.trim());
    await expectNoGap(probe, tavern.url, story.passages, prompt);
  });

  it('has no gap under a picture', async () => {
    const url = await inApp(() =>
      Object.assign(document.createElement('canvas'), { width: 1200, height: 700 }).toDataURL(),
    );
    const extra = { media: [{ url, type: 'image' }] };
    await inApp(() => void $('#openai_media_inlining').prop('checked', true).trigger('input'));
    const story = await openTightly((passages) => passages.with(108, { mes: passages[108], extra }));
    const prompt = await st.send(QUESTION);
    expect(JSON.stringify(tavern.model.requests.at(-1).body)).toContain('image_url');
    await expectNoGap(probe, tavern.url, story.passages, prompt);
  });

  it("closes by the next turn a gap that another extension's macro opened", async () => {
    const story = await openTightly();
    await inApp((rules) => {
      const { macros, setExtensionPrompt } = SillyTavern.getContext();
      macros.register('houseRules', { handler: () => rules });
      setExtensionPrompt('rules', '{{houseRules}}', 0, 0);
    }, RULES);
    await st.send(QUESTION);
    const prompt = await st.regenerate();
    expect(prompt).toContain(RULES.trim());
    await expectNoGap(probe, tavern.url, story.passages, prompt);
  });

  it('under Layers leaves out what is covered, with the timeline first, plot points at depth and recall last', async () => {
    const story = await openStory(setUp(), newStory(40));
    const set = { method: 'layers', verbatimTurns: 4, turnFactor: 1, plotPointSlots: [2] };
    await probe.ask('changeSettings', { story: story.id, set });
    await probe.ask('act', {
      story: story.id,
      action: { type: 'add-plot-point', passage: 9, text: 'The mill burned down.' },
    });
    await st.send('Who had borrowed the lanterns at the quay?');

    const sent = tavern.model.requests.at(-1).body.messages.map(({ content }) => content);
    const at = (text) => sent.findIndex((content) => content.startsWith(text));
    expect(story.passages.filter((text) => sent.includes(text))).toEqual(story.passages.slice(32));
    expect(at('[The story so far]')).toBeGreaterThan(0);
    expect(at('[The story so far]')).toBeLessThan(at(story.passages[32]));
    expect(at('[Earlier: The mill burned down.]')).toBe(at(story.passages[36]) - 1);
    expect(at('[Recalled')).toBe(sent.length - 2);
    expect(tavern.readChat(story.name).filter(({ is_system }) => is_system)).toEqual([]);
  });
});

describe('a chat', () => {
  it('stays the same story when it is renamed', async () => {
    const { id } = await openStory(setUp(), newStory(10));
    await st.command('/renamechat The Long Way Home');
    await expect.poll(view).toMatchObject({ id, title: 'Seraphina: The Long Way Home' });
  });

  it('has its Summarize summary offered for import, with a warning that both are on', async () => {
    const story = newStory(10);
    const memory = 'Ysolde has the key.';
    await openStory(setUp(), story, story.passages.with(7, { mes: story.passages[7], extra: { memory } }));
    await expect
      .poll(async () => (await view()).notices)
      .toContainEqual({ code: 'site-summary', text: memory, active: true });
  });

  it('in a group gives each speaker the memory', async () => {
    const story = newStory(120);
    await inApp(async () => {
      const { getRequestHeaders, getCharacters } = SillyTavern.getContext();
      const post = (path, body) =>
        fetch(path, { method: 'POST', headers: getRequestHeaders(), body: JSON.stringify(body) });
      await post('/api/characters/create', { ch_name: 'Odo', description: 'A ferryman.' });
      const members = ['default_Seraphina.png', 'Odo.png'];
      await post('/api/groups/create', {
        name: 'Crew',
        members,
        activation_strategy: 1,
        chat_id: 'crew',
        chats: ['crew'],
      });
      await getCharacters();
    });
    tavern.writeChat('crew', story.passages, join(tavern.user, 'group chats/crew.jsonl'));
    await st.command('/go Crew');
    await expect.poll(async () => (await view())?.title).toBe('Crew: crew');

    const before = tavern.model.requests.length;
    await st.send(QUESTION);
    await expect.poll(async () => (await probe.passages(tavern.url)).length).toBe(123);
    const prompts = tavern.model.requests.slice(before).map(({ text }) => text);
    expect(prompts).toEqual([expect.stringContaining(story.hidingPlace), expect.stringContaining(story.hidingPlace)]);
  });
});

describe('the summariser', () => {
  it.each(['hang', 500])('holds up no turn when its answer is %s', async (mode) => {
    Object.assign(summariser, { mode, calls: [] });
    const story = await openStory(setUp(), newStory(100));
    await probe.ask('changeSettings', { story: story.id, set: { model: summariser.id } });
    await probe.ask('pause', { paused: false });
    await expect.poll(() => summariser.calls.length).toBeGreaterThan(0);
    expect(await st.send(QUESTION)).toContain(story.hidingPlace);
    await probe.ask('changeSettings', { story: story.id, reset: ['model'] });
    summariser.release();
  });

  it("is the site's own model only by consent, gives way to a send, and changes no setting", async () => {
    const story = await openStory(setUp(), newStory(130));
    const settings = () => inApp(() => JSON.stringify(SillyTavern.getContext().chatCompletionSettings));
    const before = await settings();
    const plain = await st.send(QUESTION).then(() => tavern.model.requests.at(-1).body);
    const own = () => summariser.calls.filter(({ body }) => body.model === 'scribe');
    // The chat's own model is offered first, and then the saved profile.
    const [, offer] = await probe.ask('siteModels', { story: story.id });
    expect(offer).toMatchObject({ provider: expect.stringContaining(new URL(summariser.url).host), agreed: false });
    expect(own()).toEqual([]);

    const { summarise } = summariser;
    summariser.summarise = () => new Promise(() => {});
    await probe.ask('agreeToSiteModel', { story: story.id, model: offer.model, agreed: true });
    await expect.poll(() => own().some(({ test }) => !test)).toBe(true);
    const hung = own().at(-1);
    summariser.summarise = summarise;
    expect(await st.regenerate()).toContain(story.hidingPlace);
    await expect.poll(() => hung.dropped).toBe(true);
    const during = tavern.model.requests.at(-1).body;
    // With a model, the memory itself is laid out differently.
    const withoutMemory = ({ messages, ...rest }) => ({
      ...rest,
      messages: messages.filter(({ content }) => !/^\[(?:The story so far|Recalled)/.test(content)),
    });
    expect(withoutMemory(during)).toEqual(withoutMemory(plain));

    await expect.poll(async () => (await view()).status.code).toBe('up-to-date');
    await st.send(QUESTION);
    const { items } = await probe.ask('receipt', { story: story.id });
    expect(items.find(({ section }) => section === 'timeline').kind).toBe('model');
    expect(await settings()).toBe(before);
  });
});

describe('an open tab', () => {
  let story;

  it('carries on after the worker has been stopped', async () => {
    story = await openStory(setUp(), newStory(100));
    await probe.ask('act', { story: story.id, action: { type: 'set-note', text: 'Odo is left-handed.' } });
    const session = await browser.context.newCDPSession(st.page);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    expect(await st.send(QUESTION)).toContain(story.hidingPlace);
  });

  it('sends the rest of the last memory when an edit finds the worker slow to wake', async () => {
    const session = await browser.context.newCDPSession(st.page);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await inApp(() => {
      // The page does not hear the worker's answer.
      const detail = Object.getOwnPropertyDescriptor(CustomEvent.prototype, 'detail');
      window.hearAgain = () => void Object.defineProperty(CustomEvent.prototype, 'detail', detail);
      Object.defineProperty(CustomEvent.prototype, 'detail', {
        get() {
          const said = detail.get.call(this);
          return this.type === 'erstwhile:to-page' && JSON.parse(said).type === 'memory' ? '{}' : said;
        },
      });
      SillyTavern.getContext().chat[2].mes = 'Nothing happened.';
    });
    const prompt = await st.send(QUESTION).finally(() => inApp(() => hearAgain()));
    expect(prompt).toContain('[The story so far]');
    expect(prompt).not.toContain(story.hidingPlace);
  });

  it('carries on after the extension has been updated', async () => {
    // Outside developer mode, Chromium switches off an unpacked extension that reloads.
    const settings = await browser.context.newPage();
    await settings.goto('chrome://extensions');
    await settings.evaluate(() => chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }));
    const ours = await browser.open('popup.html');
    await Promise.all([ours.waitForEvent('close'), ours.evaluate(() => chrome.runtime.reload()).catch(() => {})]);
    probe = probeOf(await vi.waitFor(() => browser.open('popup.html'), 20_000));
    await expect.poll(async () => (await view())?.id).toBe(story.id);
    const prompt = await st.send(QUESTION);
    expect(prompt.split('[The story so far]')).toHaveLength(2);
    expect(prompt).toContain('Odo is left-handed.');
  });
});
