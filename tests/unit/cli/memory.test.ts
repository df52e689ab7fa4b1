import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { keyPassage } from '../../../lib/story/passage';
import { countTokens } from '../../../lib/story/tokens';
import { memory, sets, startMemory } from '../../support/command-line';
import { asTavernFile, longChat, rewritten } from '../../support/long-chat';
import { mockModel, sentencesFrom } from '../../support/mock-model';
import { ASKED, storyWithParaphrase, TOLD } from '../../support/paraphrase';

const folder = mkdtempSync(join(tmpdir(), 'erstwhile-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

let count = 0;
const newPath = (ending) => join(folder, `${++count}${ending}`);
function saved(content, path = newPath('.jsonl')) {
  writeFileSync(path, Array.isArray(content) ? asTavernFile(content) : content);
  return path;
}
async function model(options?) {
  const mock = await mockModel(options);
  onTestFinished(mock.close);
  return mock;
}
const kinds = ({ timeline }) => [...new Set(timeline.map(({ kind }) => kind))];
/** Embedding a chat takes seconds. */
const BY_KEYWORDS = sets({ recallByMeaning: false });
const SHORT = saved(longChat(60));

function expectNoGap({ timeline }, last) {
  expect(timeline.map(({ from }) => from)).toEqual([1, ...timeline.slice(0, -1).map(({ to }) => to + 1)]);
  expect(timeline.at(-1).to).toBe(last);
}

describe('what a story costs', { timeout: 240_000 }, () => {
  it('summarises 1,000 messages once, and then only what changes', async () => {
    const mock = await model();
    const chat = longChat(1000);
    const [file, store] = [newPath('.jsonl'), newPath('.json')];
    async function callsFor(messages, path = file) {
      const before = mock.calls.length;
      const run = await memory(saved(messages, path), '--server', mock.url, '--store', store, '--json');
      expect(run.calls).toBe(mock.calls.length - before);
      expectNoGap(run, messages.length);
      return run.calls;
    }

    await callsFor(chat);
    const firstPass = mock.summaryCalls.length;
    const costs = {
      reload: await callsFor(chat),
      edit: await callsFor(rewritten(chat, 5, chat[5].text.replace('came to', 'ran from'))),
      undo: await callsFor(chat),
      deletion: await callsFor(chat.toSpliced(40, 2)),
      fork: await callsFor([...chat.slice(0, 605), ...longChat(4, { seed: 2 })], newPath('.jsonl')),
    };
    console.info({ firstPass, ...costs });
    expect(firstPass).toBeGreaterThan(80);
    expect(firstPass).toBeLessThanOrEqual(150);
    expect(costs).toMatchObject({ reload: 0, undo: 0 });
    expect(costs.edit).toBeGreaterThan(0);
    expect(costs.edit).toBeLessThanOrEqual(6);
    expect(costs.deletion).toBeLessThanOrEqual(7);
    expect(costs.fork).toBeLessThanOrEqual(4);
  });

  it('finds the story of a file that is renamed and trimmed, and keeps its start', async () => {
    const mock = await model();
    const chat = longChat(120);
    const options = [
      '--server',
      mock.url,
      '--store',
      newPath('.json'),
      '--json',
      '--query',
      'Who came on day 3?',
      ...BY_KEYWORDS,
    ];
    const whole = await memory(saved(chat), ...options);
    const trimmed = await memory(saved(chat.slice(70)), ...options);
    expect(trimmed).toMatchObject({ calls: 0, timeline: whole.timeline, memories: whole.memories });
  });

  it('keeps the start of a file that is cut down to its ending and written on', async () => {
    const [file, store, chat] = [newPath('.jsonl'), newPath('.json'), longChat(90)];
    await memory(saved(chat.slice(0, 60), file), '--store', store);
    expect((await memory(saved(chat.slice(56), file), '--store', store, '--json')).passages).toBe(90);
  });

  it("carries the writer's edit into a fork, and through the merges of a longer story", async () => {
    const mock = await model();
    const chat = longChat(500);
    const store = newPath('.json');
    const run = (length) => memory(saved(chat.slice(0, length)), '--server', mock.url, '--store', store, '--json');
    const [{ to }] = (await run(60)).timeline;

    const backup = JSON.parse(readFileSync(store, 'utf8'));
    const [story] = backup.stories;
    const passages = story.passages.slice(0, to).map((passage) => keyPassage(passage).hash);
    story.marks.edits.push({ id: 'mine', passages, layer: 1, text: 'Odo never sailed.', at: 1, changedAt: 1 });
    writeFileSync(store, JSON.stringify(backup));

    for (const length of [40, 500]) {
      expect((await run(length)).timeline[0]).toEqual({
        from: 1,
        to,
        layer: 1,
        kind: 'edited',
        text: 'Odo never sailed.',
      });
    }
  });

  it('does not take another story in a file of the same name for the old one', async () => {
    const [file, store] = [newPath('.jsonl'), newPath('.json')];
    await memory(saved(longChat(60), file), '--store', store, '--set', 'budget=100');
    const other = await memory(saved(longChat(40, { seed: 9 }), file), '--store', store, '--json');
    expect(other.passages).toBe(40);
    expect(countTokens(other.memories[0])).toBeGreaterThan(100);
    expect(JSON.parse(readFileSync(store, 'utf8')).stories).toHaveLength(2);
  });
});

describe('methods', () => {
  const chapters = longChat(36)
    .map(({ text }, index) => (index % 3 === 2 ? `${text}\n\n* * *` : text))
    .join('\n\n');
  it.each([
    ['auto', SHORT, {}, 60],
    ['chapters', saved(chapters, newPath('.txt')), { chapterBuffer: 0 }, 48],
    ['layers', SHORT, { verbatimTurns: 0, turnFactor: 1 }, 60],
    ['rolling', SHORT, {}, 60],
  ])('%s covers the story within budget, with drafts and with a model', async (method, file, settings, last) => {
    const mock = await model();
    const options = [file, ...sets({ method, budget: 800, ...settings }), '--json'];
    const [drafted, written] = await Promise.all([memory(...options), memory(...options, '--server', mock.url)]);
    expect(drafted.calls).toBe(0);
    expect(kinds(drafted)).toEqual(['draft']);
    expect(kinds(written)).toContain('model');
    for (const run of [drafted, written]) {
      expectNoGap(run, last);
      expect(countTokens(run.memories[0])).toBeLessThanOrEqual(800);
    }
  });

  it('gives one memory for each query, even one that starts with a dash', async () => {
    const chat = rewritten(longChat(200), 7, `${longChat(8)[7].text} The password was marmalade.`);
    const run = await memory(
      saved(chat),
      '--query',
      '- What was the password?',
      '--query',
      'zzz',
      '--json',
      ...BY_KEYWORDS,
    );
    expect(run.memories).toHaveLength(2);
    expect(run.memories[0]).toContain('marmalade');
    expect(run.memories[1]).not.toBe(run.memories[0]);
  });

  it('recalls by meaning', async () => {
    const chat = storyWithParaphrase(30).passages.map((text) => ({ speaker: 'Wren', text }));
    const run = await memory(saved(chat), '--query', ASKED, '--set', 'budget=200');
    expect(run.stdout).toContain(`ago] Wren: ${TOLD}`);
  });

  it('prints the memory alone, with no control character from the story', async () => {
    const run = await memory(
      saved([{ speaker: 'Wren', by: 'writer', text: 'Odo sold the \u001b[2Jred nets to Marit.' }]),
    );
    expect(run).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('nets to Marit') });
    expect(run.stdout).not.toContain('\u001b');
  });
});

describe('the reading test', () => {
  it('bars a model that fails it, once, until its name changes', async () => {
    const mock = await model({ reads: false });
    const options = [SHORT, '--server', mock.url, '--store', newPath('.json'), '--json'];
    const failed = await memory(...options);
    expect(failed.stderr).toMatch(/mock-model failed the reading test \(0 right of \d+ asked/);
    expect(kinds(failed)).toEqual(['draft']);
    expect(failed.calls).toBe(mock.calls.length);
    expect(mock.summaryCalls).toEqual([]);
    expect(await memory(...options)).toMatchObject({ calls: 0, stderr: failed.stderr.replace(/^Reading.*\n/gm, '') });

    Object.assign(mock, { name: 'better-model', reads: true });
    expect(kinds(await memory(...options))).toContain('model');
  });

  it('is skipped for one run only', async () => {
    const mock = await model({ reads: false });
    const options = ['--server', mock.url, '--store', newPath('.json'), '--json'];
    expect(kinds(await memory(SHORT, ...options, '--set', 'readingTest=false'))).toContain('model');
    expect(mock.calls.filter(({ test }) => test)).toEqual([]);
    expect(kinds(await memory(saved(longChat(60, { seed: 3 })), ...options))).toEqual(['draft']);
  });
});

describe('a server that fails', () => {
  it.each([
    [401, /needs a key \(401, .*\).*ERSTWHILE_API_KEY/],
    [403, /OLLAMA_ORIGINS/],
    [500, /failed \(500, .*\).*Drafts stand in/],
  ])('with %i is reported, and leaves drafts and no test result', async (mode, advice) => {
    const [mock, store] = [await model({ mode }), newPath('.json')];
    const run = await memory(SHORT, '--server', mock.url, '--store', store, '--json');
    expect(run.stderr).toMatch(advice);
    expect(run.calls).toBe(mock.calls.length);
    expectNoGap(run, 60);
    expect(JSON.parse(readFileSync(store, 'utf8')).readings).toEqual([]);
  });

  it('by being down is reported', async () => {
    const mock = await mockModel();
    await mock.close();
    const run = await memory(SHORT, '--server', mock.url, '--json');
    expect(run).toMatchObject({ calls: 0, stderr: expect.stringContaining('cannot be reached') });
    expectNoGap(run, 60);
  });
});

describe('the store', () => {
  it('is saved as it goes, so a kill costs only the running jobs, and never holds the key', async () => {
    const [file, store] = [saved(longChat(200)), newPath('.json')];
    const mock = await model();
    const options = [file, '--server', mock.url, '--set', 'readingTest=false', '--json'];
    const { calls: unbroken } = await memory(...options);
    mock.calls.length = 0;

    const run = startMemory([...options, '--store', store], { ERSTWHILE_API_KEY: 'sk-secret' });
    mock.summarise = (prompt) => (mock.calls.length > 12 ? new Promise(() => {}) : sentencesFrom(prompt));
    await expect.poll(() => mock.calls.length, { timeout: 40_000 }).toBeGreaterThanOrEqual(14);
    await expect
      .poll(() => JSON.parse(readFileSync(store, 'utf8')).summaries.length, { timeout: 20_000 })
      .toBeGreaterThanOrEqual(10);
    run.child.kill('SIGKILL');
    await run.ended;
    expect(mock.calls[0].headers.authorization).toBe('Bearer sk-secret');
    expect(readFileSync(store, 'utf8')).not.toContain('sk-secret');

    mock.summarise = sentencesFrom;
    expect((await memory(...options, '--store', store)).calls).toBeLessThanOrEqual(unbroken - 10);
  });

  it.each([
    ['newer', (text) => text.replace('"version":1', '"version":99'), /newer Erstwhile/],
    ['cut short', (text) => text.slice(0, 2000), /damaged/],
    ['changed inside', (text) => text.replace('"marks":{', '"marks":7,"x":{'), /damaged at stories\.0\.marks/],
    ['some other file', () => '{"name":"my-package"}', /not an Erstwhile backup/],
  ])('is refused and left as it was if it is %s', async (_, spoil, cause) => {
    const text = spoil(readFileSync('tests/fixtures/formats/backup-1.json', 'utf8'));
    const store = saved(text, newPath('.json'));
    expect(await memory(SHORT, '--store', store)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
    expect(readFileSync(store, 'utf8')).toBe(text);
    expect(readdirSync(folder).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });
});

describe('what it says of its work', { timeout: 60_000 }, () => {
  it('says why the model was not called', async () => {
    const mock = await model();
    const run = await memory(SHORT, '--server', mock.url, ...sets({ method: 'chapters', readingTest: false }));
    expect(run.stderr).toMatch(/Nothing is due for the model: the last 7 chapters \(chapterBuffer\)/);
  });

  it('counts a rejected text once, however often the story repeats it', async () => {
    const mock = await model({ summarise: () => 'I cannot help with that request.' });
    const refrain = saved('Jack worked all day at the mill.\n\n'.repeat(900), newPath('.txt'));
    const run = await memory(refrain, '--server', mock.url, ...sets({ readingTest: false }));
    expect(run.stderr).toMatch(/Summarised (\d+) of \1; the checks rejected \1,/);
  });
});

describe('bad input', () => {
  const huge = saved('', newPath('.txt'));
  truncateSync(huge, 60 * 2 ** 20);
  const store = newPath('.json');
  it.each([
    [[], /No story file/],
    [[join(folder, 'missing.txt')], /missing\.txt: no such file/],
    [[folder], /is a folder/],
    [[huge], /limit of 50 MB/],
    [[saved('{"name":"A","mes":"B"}\n{broken\n{"name":"A","mes":"C"}')], /line 2/i],
    [[SHORT, '--set', 'budget=lots'], /budget must be a whole number/],
    [[SHORT, '--set', 'colour=red'], /no setting called "colour"/],
    [[SHORT, '--frobnicate'], /no option --frobnicate/],
    [[SHORT, '--server', '--json'], /--server needs a value/],
    [[SHORT, '--server', 'ftp://127.0.0.1/v1'], /not a server address/],
    [[SHORT, '--store', join(folder, 'no', 'such.json')], /Cannot write/],
  ])('%# exits with 2 and one line', async (args, cause) => {
    const run = await memory('--store', store, ...args);
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^.+\n$/) });
    expect(run.stderr).toMatch(cause);
    expect(existsSync(store)).toBe(false);
  });
});
