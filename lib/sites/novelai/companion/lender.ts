import { countTokens } from '../../../story/tokens';
import { LENT_MODEL, type Request, type Result } from './exchange';
import type { Cancellation, ScriptApi } from './script-api';

/**
 * NovelAI lets a script write this much, and then no more until the writer generates or touches the script's panel.
 * The extension's own use of the panel must not pass for the writer's, so the companion keeps the count as well.
 */
const ALLOWANCE = 2048;
const RETRY_MS = 30_000;

/** Runs the extension's calls on NovelAI's model, one at a time, in the background. */
export class Lender {
  result: Result | undefined;
  private spent = 0;
  private running: { id: number; signal?: Cancellation } | undefined;

  constructor(
    private readonly api: ScriptApi,
    private readonly onResult: () => void,
  ) {}

  writerIsHere(): void {
    this.spent = 0;
  }

  stop(): void {
    void this.running?.signal?.cancel();
    this.running = undefined;
  }

  giveWay(): void {
    if (this.running) this.result = { id: this.running.id, fault: 'gave-way' };
    this.stop();
  }

  async run({ id, messages, maxTokens, temperature, stop }: NonNullable<Request['call']>): Promise<void> {
    this.stop();
    const { api } = this;
    const running: typeof this.running = { id };
    this.running = running;
    const finish = (result: Result) => {
      if (this.running !== running) return;
      this.running = undefined;
      this.result = result;
      this.onResult();
    };

    const limit = Math.min(maxTokens, ALLOWANCE);
    const input = countTokens(messages.map(({ content }) => content).join(''));
    if (
      this.spent + limit > ALLOWANCE ||
      api.script.getAllowedOutput() < limit ||
      api.script.getAllowedInput() < input
    ) {
      const retryAfterMs = Math.ceil(Math.max(RETRY_MS, api.script.getTimeUntilAllowedOutput(limit)));
      return finish({ id, fault: 'rate-limited', retryAfterMs });
    }
    try {
      running.signal = await api.createCancellationSignal();
      if (this.running !== running) return;
      const parameters = { model: LENT_MODEL, max_tokens: limit, temperature, ...(stop && { stop }) };
      const [choice] = (await api.generate(messages, parameters, undefined, 'background', running.signal)).choices;
      if (!choice) throw new Error('The model gave no answer.');
      this.spent += choice.token_ids.length;
      finish({ id, text: choice.text, cutOff: choice.finish_reason === 'length' });
    } catch {
      finish({ id, fault: 'server-error' });
    } finally {
      running.signal?.dispose();
    }
  }
}
