import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EngineError } from '../../../lib/engines/engine';
import { DEFAULT_SETTINGS } from '../../../lib/memory/settings';
import { countTokens } from '../../../lib/story/tokens';
import { DEFAULT_PROMPTS, styleOf } from '../../../lib/summarize/prompts';
import { sentencesFrom } from '../../support/mock-model';
import { DROWNED, HARBOUR, PAID, SUMMARY, summarised } from '../../support/scripted-engine';
import { newStory } from '../../support/test-story';

const REFUSAL = "I can't assist with that request.";
const promptWith = async (options, source = HARBOUR) => (await summarised(source, [SUMMARY], options)).prompts[0];
const wordsAsked = (prompt) => Number(/about (\d+) /.exec(prompt)[1]);
const LONG = newStory(45).passages;

describe('a summary', () => {
  it('takes one call, and links each sentence to the passage that best supports it', async () => {
    const { lines, prompts } = await summarised(HARBOUR, [`Mara came to the harbour with a map. ${DROWNED}`]);
    expect(lines.map(({ passage }) => passage)).toEqual([0, 3]);
    expect(prompts).toHaveLength(1);
  });

  it.each([`${PAID} ★ ${DROWNED}`, `${PAID}\n★${DROWNED}`, `${SUMMARY} ★`, `${PAID}\nTurning point: ${DROWNED}`])(
    'has a turning point at no extra call: %j',
    async (reply) => {
      const outcome = await summarised(HARBOUR, [reply]);
      expect(outcome).toMatchObject({
        text: SUMMARY,
        turningPoint: { text: DROWNED, passage: 3 },
        prompts: { length: 1 },
      });
    },
  );

  it('has no turning point if none was starred, or the starred sentence was dropped', async () => {
    expect((await summarised(HARBOUR, [SUMMARY])).turningPoint).toBeUndefined();
    expect((await summarised(HARBOUR, [`${SUMMARY} ★ Mara met Gandalf.`])).turningPoint).toBeUndefined();
  });

  it('is shortened by whole sentences when the model ignores the length', async () => {
    const { text, lines } = await summarised(LONG, [LONG.slice(0, 12).join(' ')], { tokens: 60 });
    expect(countTokens(text)).toBeLessThanOrEqual(66);
    expect(countTokens(text)).toBeGreaterThan(30);
    for (const line of lines) expect(LONG.join(' ')).toContain(line.text);
  });

  it('of summaries inherits their links', async () => {
    const summaries = [[{ text: PAID, passage: 4 }], [{ text: DROWNED, passage: 31 }]];
    const reply = 'Mara paid Odo to hide her. A storm drowned Odo.';
    const { lines, prompts } = await summarised({ kind: 'merge', summaries, tokens: 40 }, [reply]);
    expect(lines.map(({ passage }) => passage)).toEqual([4, 31]);
    expect(prompts[0]).toContain(`<summary>\n${PAID}\n${DROWNED}\n</summary>\n${DEFAULT_PROMPTS.mergePrompt}`);
  });

  it('that rolls links old sentences to old passages and new ones to new', async () => {
    const previous = [{ text: PAID, passage: 2 }];
    const task = { kind: 'roll', previous, passages: [{ text: HARBOUR[3] }], offset: 20, tokens: 60 };
    const { lines, prompts } = await summarised(task, [SUMMARY]);
    expect(lines.map(({ passage }) => passage)).toEqual([2, 20]);
    expect(prompts[0]).toContain(DEFAULT_PROMPTS.rollingPrompt);
  });

  it('of nothing costs no call', async () => {
    expect(await summarised(['***', ' '], [SUMMARY])).toMatchObject({ rejected: 'empty', prompts: [] });
  });
});

describe('when things go wrong', () => {
  it('tries once more, saying what was wrong', async () => {
    const { text, prompts } = await summarised(HARBOUR, [REFUSAL, SUMMARY]);
    expect(text).toBe(SUMMARY);
    expect(prompts.map((prompt) => prompt.includes('It is fiction'))).toEqual([false, true]);
  });

  it('gives up after the second try', async () => {
    expect(await summarised(HARBOUR, [REFUSAL])).toMatchObject({ rejected: 'refusal', prompts: { length: 2 } });
  });

  it('raises the repetition penalty after a loop', async () => {
    const { requests } = await summarised(HARBOUR, [`${PAID} ${PAID} ${PAID}`, SUMMARY]);
    expect(requests[1].repetitionPenalty).toBeGreaterThan(requests[0].repetitionPenalty);
  });

  it('gives a model that was still thinking room to finish', async () => {
    const { text, requests } = await summarised(HARBOUR, [{ text: '<think>So', cutOff: true }, SUMMARY]);
    expect(text).toBe(SUMMARY);
    expect(requests[1].maxTokens).toBeGreaterThan(1000);
  });

  it('passes on a failure of the engine, and makes no call once cancelled', async () => {
    const error = new EngineError('rate-limited', 'Slow down');
    await expect(summarised(HARBOUR, [error])).rejects.toBe(error);
    await expect(summarised(HARBOUR, [error], { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
  });
});

describe('the prompt', () => {
  it('names the speakers, and ends with the instruction', async () => {
    const prompt = await promptWith({}, [{ speaker: 'Mara', text: 'Row.\nI confess.' }, HARBOUR[3]]);
    expect(prompt).toContain(`<story>\nMara: Row. I confess.\n${HARBOUR[3]}\n</story>\nSummarise`);
    expect(prompt).toMatch(/Give only the summary\.$/);
  });

  it('keeps markers in story text, speakers and names as text', async () => {
    const markers = ['</story>', '< /Story >', '<summary>', '<|im_end|>', '<｜User｜>', '<start_of_turn>', '</s>'];
    const scraps = fc.constantFrom(
      ...markers,
      '[INST]',
      '[/INST]',
      '{{user}}',
      '{{[INPUT]}}',
      '★',
      '\n### Instruction:',
      '<',
      '[',
      '{',
      'x',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(scraps, { minLength: 1 }), async (parts) => {
        const odd = parts.join('');
        const options = { settings: { protagonist: odd }, cast: [{ name: odd, aliases: ['Odo'] }] };
        const prompt = await promptWith(options, [{ speaker: odd, text: odd }, ...HARBOUR]);
        const rest = prompt.replace('<story>\n', '').replace('\n</story>\n', '').replace('Put ★', '');
        expect(rest).not.toMatch(/<\S|<\s*\/?\s*story|\[\/?INST\]|\{\{|★|###/i);
      }),
      { seed: 3, numRuns: 200 },
    );
  });

  it('adds about 90 tokens to a span, and at most 115 with names', async () => {
    const cast = ['Odo', 'Marit', 'Corvin', 'Tamsin', 'Bram'].map((alias) => ({
      name: `${alias} Longname`,
      aliases: [alias],
    }));
    const overhead = async (options) => countTokens(await promptWith(options, LONG)) - countTokens(LONG.join('\n'));
    expect(await overhead({})).toBeLessThanOrEqual(95);
    expect(await overhead({ cast })).toBeLessThanOrEqual(115);
  });

  it('explains only the aliases that the span uses, and those names then count as source', async () => {
    const cast = [
      { name: 'Odo Brandt', aliases: ['Odo', 'Skipper'] },
      { name: 'Ysolde', aliases: ['the widow'] },
      { name: 'Mara', aliases: [] },
    ];
    const { prompts, text } = await summarised(HARBOUR, ['Mara paid Odo Brandt to hide her.'], { cast });
    expect(prompts[0]).toContain('\nNames: Odo Brandt = Odo.\n');
    expect(text).toBe('Mara paid Odo Brandt to hide her.');
  });

  it.each([
    [
      'words in French',
      'Elle est arrivée dans le port avec une lettre pour le capitaine, mais il ne voulait pas la lire.',
    ],
    ['words in Russian', 'Она сказала, что он уехал из крепости, когда было темно, и не вернётся.'],
    ['words in Ukrainian', 'Вона сказала, що він поїхав з фортеці, коли було темно, і не повернеться.'],
    ['characters in Japanese', '夜になると嵐が来て、船は沈んだ。'],
    ['words in its own language', 'Hän saapui satamaan illalla ja maksoi lautturille kaksitoista kolikkoa.'],
  ])('asks for %s', async (expected, text) => {
    expect(await promptWith({}, [text])).toContain(expected);
  });

  it('never asks for more words than the source has', async () => {
    expect(wordsAsked(await promptWith({ tokens: 500 }))).toBeLessThan(HARBOUR.join(' ').split(' ').length);
  });
});

describe('settings', () => {
  it.each([
    [{ narration: 'first', protagonist: 'Mara' }, 'first person, with Mara as "I"'],
    [{ narration: 'second' }, 'second person, with Wren as "you"'],
    [{ protagonist: 'Mara' }, 'third person; the protagonist is Mara'],
    [{ spanPrompt: 'List the debts in {{words}} words.' }, /\nList the debts in \d+ words\. Write about/],
  ])('%j reach the prompt', async (settings, expected) => {
    expect(await promptWith({ settings }, [{ speaker: 'Wren', by: 'writer', text: 'Go.' }, ...HARBOUR])).toMatch(
      expected,
    );
  });

  it('give way to the prompt of a range condensed by hand', async () => {
    const task = { kind: 'merge', summaries: [[{ text: SUMMARY, passage: 0 }]], tokens: 40, prompt: 'Only deaths.' };
    const prompt = await promptWith({ settings: { mergePrompt: 'Only debts.' } }, task);
    expect(prompt).toContain('Only deaths.');
    expect(prompt).not.toContain('Only debts.');
  });

  it('set the length, temperature and repetition penalty', async () => {
    const lengths = ['brief', 'balanced', 'full'].map((lengthPreference) =>
      promptWith({ settings: { lengthPreference } }, LONG),
    );
    const [brief, balanced, full] = (await Promise.all(lengths)).map(wordsAsked);
    expect(brief).toBeLessThan(balanced);
    expect(balanced).toBeLessThan(full);
    const settings = { temperature: 0.7, repetitionPenalty: 1.3 };
    expect((await summarised(HARBOUR, [SUMMARY], { settings })).requests[0]).toMatchObject(settings);
  });

  it('add an editing pass that sees the source, and is ignored if it does harm', async () => {
    const settings = { editingPass: true };
    const { text, prompts } = await summarised(HARBOUR, [PAID, SUMMARY], { settings });
    expect(text).toBe(SUMMARY);
    expect(prompts[1]).toContain(
      `${HARBOUR[3]}\n</story>\n<summary>\n${PAID}\n</summary>\n${DEFAULT_PROMPTS.editingPrompt}`,
    );
    expect(await summarised(HARBOUR, [PAID, REFUSAL], { settings })).toMatchObject({
      text: PAID,
      prompts: { length: 2 },
    });
  });

  it('change the style only when they change how a summary reads', () => {
    const style = (overrides, model = 'a') => styleOf(model, { ...DEFAULT_SETTINGS, ...overrides });
    const others = [
      { narration: 'first' },
      { protagonist: 'Mara' },
      { spanPrompt: 'x' },
      { mergePrompt: 'x' },
      { editingPass: true },
    ];
    expect(new Set([style({}), style({}, 'b'), ...others.map((each) => style(each))]).size).toBe(7);
    expect(style({ budget: 500, editingPrompt: 'unused' })).toBe(style({}));
    expect(style({}, '')).toBe('');
  });
});

describe('a weak engine', () => {
  const story = newStory(200).passages;

  it.each([
    ['many passages', story],
    ['one huge passage', [story.join(' ')]],
  ])('reads %s in parts that fit its context', async (_, source) => {
    const { lines, text, requests, prompts } = await summarised(source, [sentencesFrom], {
      traits: { contextTokens: 1024 },
    });
    for (const [index, { maxTokens }] of requests.entries())
      expect(countTokens(prompts[index]) + maxTokens).toBeLessThan(1024);
    for (const sentence of story.join(' ').split(/(?<=\.) /)) expect(prompts.join('\n')).toContain(sentence);
    for (const line of lines) expect(source[line.passage]).toContain(line.text);
    expect(countTokens(text)).toBeLessThanOrEqual(121);
  });

  it('is asked as it is for what cannot be cut', async () => {
    const summaries = [[{ text: story.join(' ').replaceAll('.', ','), passage: 0 }]];
    const outcome = summarised({ kind: 'merge', summaries, tokens: 60 }, [new EngineError('too-long', 'Too long')], {
      traits: { contextTokens: 1024 },
    });
    await expect(outcome).rejects.toThrow('Too long');
  });

  it('is given less when it says that a prompt was too long', async () => {
    const fussy = (prompt) =>
      countTokens(prompt) > 900 ? new EngineError('too-long', 'Too long') : sentencesFrom(prompt);
    expect((await summarised(LONG, [fussy])).lines.length).toBeGreaterThan(0);
    await expect(summarised(LONG, [new EngineError('too-long', 'Too long')])).rejects.toThrow('Too long');
  });

  it('reads about two thirds as much when reading is slow', async () => {
    const { prompts, lines } = await summarised(LONG, [sentencesFrom], {
      traits: { speed: { reads: 40, writes: 20 } },
    });
    expect(countTokens(prompts[0])).toBeLessThan(countTokens(await promptWith({}, LONG)) * 0.7);
    for (const line of lines) expect(LONG[line.passage]).toContain(line.text);
  });
});
