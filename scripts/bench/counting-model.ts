import type { CompletionRequest, Engine } from '../../lib/engines/engine';
import { splitSentences } from '../../lib/story/sentences';
import { countTokens } from '../../lib/story/tokens';
import { draftSpan, pickAgain } from '../../lib/summarize/draft';
import { joinLines } from '../../lib/summarize/task';
import { plainWords } from '../../lib/summarize/words';

/** A stand-in that answers with the quoted text's own sentences, at the length asked for, and counts its work. */
export class CountingModel implements Engine {
  readonly address = 'stand-in';
  readonly model = 'stand-in';
  readonly contextTokens = 32_768;
  readonly parallel = 1;
  readonly metered = false;
  readonly readsSlowly = false;
  calls = 0;
  read = 0;
  written = 0;

  async complete({ messages, maxTokens }: CompletionRequest) {
    const prompt = messages.map(({ content }) => content).join('\n');
    const quoted = [...prompt.matchAll(/^<(story|summary)>\n(.*?)\n<\/\1>/gms)].map((match) => match[2]).join('\n');
    const words = Number(prompt.match(/Write about (\d+)/)?.[1]);
    const tokens = words ? Math.round((1.08 * words * countTokens(quoted)) / plainWords(quoted).length) : maxTokens;
    const paragraphs = quoted.split('\n').map((text) => ({ text }));
    const sentences = splitSentences(quoted).map((text) => ({ text, passage: 0 }));
    const text = joinLines(prompt.includes('<story>') ? draftSpan(paragraphs, tokens) : pickAgain(sentences, tokens));
    this.calls++;
    this.read += countTokens(prompt);
    this.written += countTokens(text);
    return { text, cutOff: false };
  }
}
