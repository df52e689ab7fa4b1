import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { localServer } from '../../../lib/sites/local-server';
import { ChatMessages } from '../../../lib/sites/request/chat-messages';
import { rewriteProse } from '../../../lib/sites/request/prose-request';
import { TextPrompt } from '../../../lib/sites/request/text-prompt';
import { countTokens } from '../../../lib/story/tokens';
import { memoryOf } from '../../support/memories';
import { newStory } from '../../support/test-story';

const told = (texts: string[]) => texts.map((text) => ({ text }));
const filler = (tokens) => '…'.repeat(tokens);
const OWN = 'The ferryman is called Odo.\nYes.\n';

describe('a prompt that is one text', () => {
  it("loses as much as it gains, from the old end, and keeps the page's own memory and all the window", () => {
    const texts = newStory(200).passages.flatMap((text, i) => (i % 5 ? [text] : [text, 'Yes.']));
    const between = fc.constantFrom('\n', '\n\n', '\r\n', '  \n', '\n### Response:\n');
    const property = fc.property(between, fc.integer({ min: 4000, max: 9000 }), fc.nat(400), (gap, size, budget) => {
      const sent = OWN + texts.join(gap).slice(-size);
      const prompt = TextPrompt.of(sent, told(texts), 8000);
      const filled = prompt.withMemory(memoryOf(filler(budget)));
      expect(filled.startsWith(OWN)).toBe(true);
      expect(countTokens(filled)).toBeLessThanOrEqual(countTokens(sent) + 1);
      expect(countTokens(filled)).toBeGreaterThan(countTokens(sent) - 80);

      const { storyTokens, passageOverhead } = prompt.capacity();
      let left = storyTokens - budget;
      const start = texts.findLastIndex((text) => {
        left -= countTokens(text) + passageOverhead;
        return left < 0;
      });
      expect(filled.endsWith(texts.slice(start + 1).join(gap))).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('keeps a whole story that has room, and puts recall near its end', () => {
    const texts = ['One.', 'Two.', 'Three.', 'Four.', 'Five.'];
    const prompt = TextPrompt.of(`Notes.\n${texts.join('\n')}`, told(texts), 1000);
    const filled = prompt.withMemory(memoryOf('[So far]', { recalled: '[Recalled]' }));
    expect(filled).toBe('Notes.\n[So far]\n\nOne.\nTwo.\n[Recalled]\n\nThree.\nFour.\nFive.');
    expect(prompt.withMemory(memoryOf('[So far]', { omit: 3 }))).toBe('Notes.\n[So far]\n\n\nFour.\nFive.');
  });

  it.each([
    ['English', newStory(200).passages.join(' ')],
    ['Japanese', Array.from({ length: 2000 }, (_, day) => `${day}日目に船が港を出た。`).join('')],
  ])('cuts within %s text that is all one paragraph', (_, text) => {
    const sent = text.slice(-6000).trim();
    const filled = TextPrompt.of(sent, told([text]), 8000).withMemory(memoryOf(filler(200)));
    expect(countTokens(filled)).toBeLessThanOrEqual(countTokens(sent));
    expect(sent.endsWith(filled.slice(202))).toBe(true);
  });

  it('opens its first turn once', () => {
    const turns = ['One.', 'Two.', 'Three.'].map((text, i) => ({ text, by: i % 2 ? 'model' : 'writer' }));
    const prompt = TextPrompt.of('{{[INPUT]}}One.{{[OUTPUT]}}Two.{{[INPUT]}}Three.{{[OUTPUT]}}', turns, 1000);
    expect(prompt.withMemory(memoryOf('[So far]', { omit: 2 }), true)).toBe('{{[INPUT]}}Three.{{[OUTPUT]}}');
  });

  it('is not touched when it is about something else', () => {
    expect(TextPrompt.of('Translate: good morning.', told(newStory(20).passages), 1000)).toBeUndefined();
  });

  it('keeps its roles in turn when the page has made messages of it', async () => {
    const texts = newStory(6).passages;
    const messages = texts.map((content, i) => ({ role: i % 2 ? 'assistant' : 'user', content }));
    const host = { ask: async () => ({ serial: 1, reach: 2, memory: memoryOf('[So far]', { omit: 2 }) }) };
    const { rewritten } = await rewriteProse(host, { messages }, { passages: told(texts) }, 4000);
    expect(rewritten.body.messages).toEqual([
      { role: 'user', content: `[So far]\n\n${texts[2]}` },
      ...messages.slice(3),
    ]);
  });
});

describe('a prompt that is messages', () => {
  const turns = newStory(41).passages.map((content, i) => ({ role: i % 2 ? 'assistant' : 'user', content }));
  const fill = (messages, limits, memory, reach = 30) =>
    new ChatMessages(messages, { promptTokens: 1000, known: false, unsent: 0, ...limits }).withMemory({
      reach,
      memory,
    });

  it('joins the system message and the last turn, and keeps a picture in that turn', () => {
    const picture = { type: 'image_url', image_url: { url: 'data:,' } };
    const messages = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: [picture] },
    ].concat([{ role: 'user', content: [{ type: 'text', text: 'And this?' }, picture] }]);
    expect(fill(messages, {}, memoryOf('[So far]', { recalled: '[Recalled]' }))).toEqual([
      { role: 'system', content: 'Be brief.\n\n[So far]' },
      messages[1],
      { role: 'user', content: [{ type: 'text', text: '[Recalled]' }, ...messages[2].content] },
    ]);
  });

  it('gives up only as much as it gains when the size of the context is a guess', () => {
    expect(fill(turns, {}, memoryOf(filler(100))).slice(1)).toEqual(turns.slice(2));
  });

  it('is cut to a context that the server has stated, but never past what the memory covers', () => {
    expect(fill(turns, { known: true }, memoryOf(filler(100))).length).toBeLessThan(24);
    expect(fill(turns, { known: true }, memoryOf(filler(100)), 7).slice(1)).toEqual(turns.slice(6));
  });
});

it.each([
  ['http://127.0.0.1:5001/api/v1/generate', 'http://127.0.0.1:5001/v1'],
  ['http://localhost:8080/completion', 'http://localhost:8080/v1'],
  ['http://localhost:3000/openai/v1/chat/completions', 'http://localhost:3000/openai/v1'],
  ['https://localhost.example.org/v1', undefined],
  ['not an address', undefined],
])('offers the server behind %s only if it is on this machine', (address, expected) => {
  expect(localServer(address)).toBe(expected);
});
