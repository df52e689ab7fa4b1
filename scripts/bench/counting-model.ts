import type { CompletionRequest, Engine } from '../../lib/engines/engine';
import { splitSentences } from '../../lib/story/sentences';
import { countTokens } from '../../lib/story/tokens';
import { draftSpan, pickAgain } from '../../lib/summarize/draft';
import { joinLines } from '../../lib/summarize/task';
import { plainWords } from '../../lib/summarize/words';
import { keepsFacts } from '../../tests/support/fact-model';

/** As many as a large model writes. */
const FACTS_A_SPAN = 11;

export interface Call {
  prompt: string;
  read: number;
  written: number;
}

export const total = (calls: readonly Call[], of: 'read' | 'written') => calls.reduce((sum, call) => sum + call[of], 0);

/** The seconds that an engine of this speed would take. */
export const secondsFor = (calls: readonly Call[], { reads, writes }: NonNullable<Engine['speed']>) =>
  total(calls, 'read') / reads + total(calls, 'written') / writes;

/** A stand-in that answers with the quoted text's own sentences, at the length asked for, and counts its work. */
export class CountingModel implements Engine {
  readonly address = 'stand-in';
  readonly model = 'stand-in';
  readonly contextTokens: number;
  readonly speed: Engine['speed'];
  readonly parallel = 1;
  readonly metered = false;
  readonly calls: Call[] = [];

  /** It is given what an engine with these traits would be. */
  constructor({ contextTokens, speed }: Pick<Engine, 'contextTokens' | 'speed'> = { contextTokens: 32_768 }) {
    this.contextTokens = contextTokens;
    this.speed = speed;
  }

  async complete({ messages, maxTokens }: CompletionRequest) {
    const prompt = messages.map(({ content }) => content).join('\n');
    const quoted = [...prompt.matchAll(/^<(story|summary)>\n(.*?)\n<\/\1>/gms)].map((match) => match[2]).join('\n');
    const words = Number(prompt.match(/Write about (\d+)/)?.[1]);
    const tokens = words ? Math.round((1.08 * words * countTokens(quoted)) / plainWords(quoted).length) : maxTokens;
    const paragraphs = quoted.split('\n').map((text) => ({ text }));
    const sentences = splitSentences(quoted).map((text) => ({ text, passage: 0 }));
    const summary = joinLines(
      prompt.includes('<story>') ? draftSpan(paragraphs, tokens) : pickAgain(sentences, tokens),
    );
    const withFacts = /^<facts>|says FACTS/.test(prompt) ? keepsFacts(FACTS_A_SPAN)(prompt) : '';
    const text = prompt.startsWith('<facts>') ? withFacts : summary + (/\nFACTS[\s\S]*/.exec(withFacts)?.[0] ?? '');
    this.calls.push({ prompt, read: countTokens(prompt), written: countTokens(text) });
    return { text, cutOff: false };
  }
}
