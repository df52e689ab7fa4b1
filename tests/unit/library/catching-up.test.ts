import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { addStoryFile } from '../../../lib/library/imports';
import { Library } from '../../../lib/library/library';
import { plan } from '../../../lib/memory/plan';
import { render } from '../../../lib/memory/render';
import { storeInMemory } from '../../../lib/store/in-memory';
import { keyPassage } from '../../../lib/story/passage';
import { JobsLeft } from '../../../lib/story-state/jobs-left';
import { keepsFacts } from '../../support/fact-model';
import { longChat, rewritten } from '../../support/long-chat';
import { until } from '../../support/wired-background';

vi.mock('../../../lib/memory/plan', { spy: true });

const chat = longChat(400);

/** `onCall` runs while the model is being asked. */
async function catchUp(settings, onCall = (_story, _calls) => {}) {
  const reply = keepsFacts();
  const prompts = [];
  const engine = {
    address: 'mock',
    model: 'mock',
    contextTokens: 8192,
    parallel: 1,
    metered: false,
    async complete({ messages }) {
      onCall(story, prompts.push(messages.at(-1).content));
      return { text: reply(prompts.at(-1)), cutOff: false };
    },
  };
  const overrule = { model: 'server:mock' };
  const library = await Library.start(storeInMemory(), { openModel: async () => engine, tests: false, overrule });
  onTestFinished(() => library.scheduler.stop());
  library.scheduler.pause(true);
  const story = await addStoryFile(library, 'story', { title: '', passages: chat }, settings);
  vi.mocked(plan).mockClear();
  library.scheduler.pause(false);
  await until(() => prompts.length > 0 && !library.scheduler.working && story.jobs().length === 0).toBe(true);
  return { story, prompts, plans: vi.mocked(plan).mock.calls.length };
}

describe.each([{ method: 'auto' }, { method: 'layers', turnFactor: 2 }, { method: 'rolling' }])(
  'catching up under $method',
  (settings) => {
    it('plans far less often than it calls the model, and ends as if it had planned after every call', async () => {
      const usual = await catchUp(settings);
      const after = vi.spyOn(JobsLeft.prototype, 'after').mockReturnValue(undefined);
      const eager = await catchUp(settings).finally(() => after.mockRestore());
      expect(usual.plans).toBeLessThan(eager.plans / 3);
      expect(usual.prompts.toSorted()).toEqual(eager.prompts.toSorted());
      expect(render(usual.story.compose()).text).toBe(render(eager.story.compose()).text);
    });

    it('reads no text that an edit has taken away meanwhile', async () => {
      const edited = rewritten(chat, 200, 'Nothing happened.').map(keyPassage);
      const { prompts } = await catchUp(settings, (story, calls) => {
        if (calls === 3) story.dispatch({ type: 'shown', title: '', passages: edited });
      });
      expect(prompts.join()).toContain('Nothing happened.');
      expect(prompts.join()).not.toContain('On day 200 ');
    });
  },
);
