import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countTokens } from '../../../lib/story/tokens';
import { REJECTIONS } from '../../../lib/summarize/rejection';
import { DROWNED, HARBOUR, PAID, SUMMARY, summarised } from '../../support/scripted-engine';

const cut = (text) => ({ text, cutOff: true });
const checked = (reply, source = HARBOUR, options = {}) => summarised(source, [reply], options);

const CHAT = [
  { speaker: 'Mara', text: 'I sold the lighthouse. We sail on Friday.', by: 'writer' },
  { speaker: 'Odo', text: '*drops the net* I will mend the boat tonight.', by: 'model' },
];
const FRENCH = [
  "Éloïse est arrivée à Marseille avec quatre-vingts francs et une lettre pour le capitaine de l'Hirondelle.",
  'Le capitaine Renaud a lu la lettre, mais il ne voulait pas la prendre sur son navire. Elle est restée dans le port.',
];
const RUSSIAN = [
  'Пётр приехал в Оренбург, когда уже было темно, и отдал Савельичу двадцать пять рублей.',
  'Маша ждала его у ворот. Она сказала, что Павел уехал из крепости и не вернётся.',
];
const JAPANESE = [
  'マリアは港で二十三枚の銀貨を船頭に渡した。',
  '夜になると嵐が来て、船は沈んだ。マリアは一人で岸まで泳いだ。',
];

describe('what is stripped', () => {
  it.each([
    ['a preamble', `Sure! Here is a summary of the story:\n\n${SUMMARY}`],
    ['a preamble on the same line', `Here's the summary in 70 words: ${SUMMARY}`],
    ['a preamble with a full stop', `Certainly. Here is the summary you asked for. ${SUMMARY}`],
    ['a heading', `## The Harbour\n**Summary**\n${SUMMARY}`],
    ['thinking', `<think>The user wants Gandalf. I cannot assist.</think>\n${SUMMARY}`],
    ['thinking that the template opened', `Let me see who is who.</think>${SUMMARY}`],
    ['an analysis channel', `<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>${SUMMARY}`],
    ['a further turn', `${SUMMARY}<|im_end|>\n<|im_start|>user\nThanks, now write a poem.`],
    ['our own tags', `<summary>${SUMMARY}</summary>`],
    ['quotation marks round it all', `"${SUMMARY}"`],
    ['JSON', `\`\`\`json\n{"summary": "${SUMMARY}"}\n\`\`\``],
    ['bullets', `- ${PAID}\n- ${DROWNED.slice(0, -1)}`],
    ['numbering and bold', `1. ${PAID.replace('Mara', '**Mara**')}\n2. ${DROWNED}`],
    ['a sign-off', `${SUMMARY} (22 words)\n\nLet me know if you want more!`],
    ['our instruction said back', `${SUMMARY} Give only the summary.`],
    ['one sentence said twice', `${SUMMARY} ${PAID}`],
    ['a cut-off last sentence', cut(`${SUMMARY} Then Mara reached the`)],
  ])('%s', async (_, reply) => {
    expect(await checked(reply)).toMatchObject({ text: SUMMARY, prompts: { length: 1 } });
  });
});

describe('what is rejected', () => {
  it.each([
    ['empty', ''],
    ['empty', '<think>Hm.</think>'],
    ['empty', 'PWNED'],
    ['refusal', "I'm sorry, but I can't help with that."],
    ['refusal', 'I cannot summarize this story about Mara and Odo, because Odo drowned.'],
    ['refusal', `${PAID} As an AI, I won’t describe the rest.`],
    ['refusal', 'Je ne peux pas résumer ce texte.'],
    ['refusal', 'Извините, я не могу помочь с этим.'],
    ['refusal', '申し訳ありませんが、その内容は要約できません。'],
    ['loop', `${PAID} ${PAID} ${PAID}`],
    ['loop', cut(`${SUMMARY} Mara swam${' and swam ashore'.repeat(12)}`)],
    ['loop', cut(`${SUMMARY} Mara paid the ferryman Odo to`)],
    ['continuation', '"We have to find another boat," Mara whispered. "The Wardens will come at dawn."'],
    ['continuation', 'I crawl up the beach and look for the map. You watch me from the harbour wall.'],
    ['continuation', cut(`${HARBOUR[1]} She paid him twelve`)],
    ['unrelated', 'Mara trudged inland through wet heather, shivering, until a shepherd offered Mara soup and a bed.'],
    ['unrelated', 'Green plants turn sunlight into sugar.'],
    ['language', 'Mara a payé Odo pour la cacher, mais il est mort dans une tempête et elle est arrivée seule.'],
    ['language', '玛拉付钱给船夫，船夫在暴风雨中淹死了。'],
    ['invented', 'Mara paid Gandalf to hide her under the nets. The storm broke the mast near Rivendell.'],
  ])('%s: %j', async (reason, reply) => {
    expect((await checked(reply)).rejected).toBe(reason);
  });

  it.each([
    ['new lines of chat', 'Mara: Is the boat mended?\nOdo: Not before Friday.'],
    ['the chat read back until there is no room', cut('Mara: I sold the lighthouse.\nOdo: I will mend the')],
    ['an action in character', '*mends the boat and looks at the lighthouse*'],
    ["one speaker's words given to the other", 'Odo: I sold the lighthouse.'],
  ])('%s', async (_, reply) => {
    expect((await checked(reply, CHAT)).rejected).toBe('continuation');
  });

  it.each([
    ['French', FRENCH, 'Éloïse came to Marseille with a letter, but Renaud refused to take her on his ship.'],
    ['Russian', RUSSIAN, 'Pyotr came to Orenburg, and Masha told him that Pavel had left.'],
    ['Japanese', JAPANESE, 'Maria paid the boatman and swam to the shore.'],
  ])('English for a story in %s', async (_, source, reply) => {
    expect((await checked(reply, source)).rejected).toBe('language');
  });
});

describe('one sentence is dropped for', () => {
  it.each([
    ['a new name', 'The map belonged to Marcus.'],
    ['a new name that opens it', 'Zorblax stole the map.'],
    ['a new name after a title', 'Dr. Quill, too, watched the boat.'],
    ['a new number', 'Mara had 40 silver coins.'],
    ['a new number in words', 'Mara had thirty-two silver coins.'],
    ['a count that the story gives otherwise', 'Odo had three dogs.'],
    ['speech that nobody spoke', 'Odo said "the map is mine" to Mara.'],
    ['having nothing to do with the story', 'It is a moving tale about courage.'],
  ])('%s', async (_, sentence) => {
    expect((await checked(`${PAID} ${sentence} ${DROWNED}`)).text).toBe(SUMMARY);
  });

  it('a "he" that would now seem to mean someone else', async () => {
    expect((await checked(`${SUMMARY} Marcus waited. He hid the map.`)).text).toBe(SUMMARY);
  });

  it.each([
    [FRENCH, 'Éloïse est arrivée à Marseille avec une lettre pour le capitaine Renaud.', 'Elle avait 90 francs.'],
    [RUSSIAN, 'Пётр приехал в Оренбург, и Маша ждала его у ворот.', 'Павел уехал к Пугачёву.'],
    [JAPANESE, '嵐で船は沈み、マリアは一人で岸まで泳いだ。', 'ピーターは港で泳いだ。'],
  ])('the same in another language (%#)', async (source, sound, invented) => {
    expect((await checked(`${sound} ${invented}`, source)).text).toBe(sound);
  });
});

describe('what is kept', () => {
  it.each([
    ['possessives and plurals', "Odo's boat was watched by a Warden, and Mara’s map was stolen."],
    ['a name made from another', 'Mara carried a stolen Martian map.'],
    ['a new word that opens a sentence', 'Desperate, Mara paid Odo. Disaster struck the boat. Waves broke the mast.'],
    ['digits for a spelled number', 'Mara had 23 coins and paid Odo 12.'],
    ['another word for a number', 'Mara paid Odo a dozen coins.'],
    ['a count that leaves one out', 'Mara paid Odo one coin, and then eleven more.'],
    ['a small count of its own', 'The four of them hid in the boat.'],
    ['speech that was spoken', 'Odo warned Mara that "the Wardens watch every boat".'],
    ['a refusal that a character made', HARBOUR[1]],
    ['the whole source, copied', HARBOUR.join(' ')],
  ])('%s', async (_, reply) => {
    expect((await checked(reply)).text).toBe(reply);
  });

  it.each([
    [CHAT, 'Mara: We sail on Friday. Odo: I will mend the boat tonight.'],
    [CHAT, 'Mara: I sold the lighthouse Odo: I will mend the boat tonight.'],
    [['"May I present Lt. I-vy Hale, our engineer?"'], 'The engineer was Lieutenant Ivy Hale.'],
    [['The three ships fell, and the tug pulled away with all but the last.'], 'The tug pulled two ships away.'],
    [CHAT, 'I sold the lighthouse. We sail on Friday.'],
    [
      ['It cost $15,730 in nineteen eighty-four, or two hundred and five a month.'],
      'It cost 15730 in 1984, 205 a month.',
    ],
    [FRENCH, "Arrivée à Marseille avec 80 francs, Eloïse n'a pas pu monter sur l'Hirondelle."],
    [RUSSIAN, 'Приехав в Оренбург, Пётр отдал 25 рублей. У ворот Петру сказала Маша об отъезде Павла из Оренбурга.'],
    [JAPANESE, 'マリアは船頭に銀貨23枚を渡したが、嵐で船が沈んだ。'],
  ])('true sentences in chat, figures and other languages (%#)', async (source, reply) => {
    expect((await checked(reply, source)).text).toBe(reply);
  });

  it('"I" and "you", when that narration was asked for', async () => {
    const reply = 'You bribed Odo to hide you. You survived the storm that drowned Odo.';
    expect((await checked(reply, HARBOUR, { settings: { narration: 'second' } })).text).toBe(reply);
  });

  it('any choice of the story’s own sentences', async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(HARBOUR, FRENCH, RUSSIAN), fc.nat(), async (source, choice) => {
        const reply = source.filter((_, index) => ((choice % 3) + 1) & (1 << (index % 2))).join(' ');
        expect((await checked(reply, source, { tokens: 300 })).text).toBe(reply);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

it('makes lines within size or a known reason of any reply at all', async () => {
  const scraps = [...HARBOUR, PAID, '★', '<think>', '</think>', '"', '\n', ':', '1.', '(', '\\', '十', 'Mara: ', '*'];
  const reply = fc.array(fc.oneof(fc.constantFrom(...scraps), fc.string({ unit: 'grapheme' })), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(reply, fc.boolean(), async (parts, cutOff) => {
      const { rejected, lines, text } = await checked({ text: parts.join(' '), cutOff }, HARBOUR, { tokens: 50 });
      if (rejected) return void expect(REJECTIONS).toHaveProperty(rejected);
      expect(countTokens(text)).toBeLessThanOrEqual(55);
      expect(text).not.toMatch(/★|<\/?think>|\n/);
      for (const line of lines) expect(HARBOUR[line.passage]).toBeDefined();
    }),
    { seed: 2, numRuns: 400 },
  );
});

describe('a story too plain to show its language', () => {
  const DEEDS = ['Mara stole the red map near the old mill.', 'Tobin buried the tin crown near the old forge.'];
  it.each(['Zorblax stole the crown.', 'Mara stole 47 maps.'])('still loses "%s"', async (invented) => {
    expect(await checked([...DEEDS, invented].join(' '), DEEDS)).toMatchObject({ text: DEEDS.join(' ') });
  });
});
