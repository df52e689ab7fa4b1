import type { Capacity } from '../../memory/capacity';
import { type Passage, withSpeaker } from '../../story/passage';
import { countTokens } from '../../story/tokens';
import type { Context } from './context';
import { expanded } from './macros';
import { mediaTokens } from './media';
import { isOurs } from './prompt';

/** Real tokens for each that we estimate, until the site's tokenizer has answered. Few tokenizers are worse. */
const UNMEASURED = { story: 1.4, rest: 1.4, wrapper: 20 };
/** The chat's own text varies, and memory has more names in it than the chat has. */
const MARGIN = 1.04;
const REMEASURE_AFTER = 10;
/** The order that the prompt manager uses for every character. */
const GLOBAL_ORDER = '100001';

const roundUp = (value: number, step: number) => Math.ceil(value / step) * step;

/**
 * Works out how much of a chat SillyTavern will send, erring low: an overlap with the memory costs little, and a gap
 * loses story. For one chat and one model the room only shrinks, so that the timeline does not go to and fro.
 */
export class Gauge {
  private key = '';
  private rates: typeof UNMEASURED | undefined;
  private measuredAt = Number.NEGATIVE_INFINITY;
  private stated: number | undefined;
  private reserved = 0;

  /** `stated` is the prompt's size as a send states it. `added` is text that this send adds, such as lore. */
  capacity(site: Context, stated?: number, added: readonly string[] = []): Capacity {
    const size = this.size(site);
    this.stated = stated ?? this.stated;
    const prompt = this.stated ?? size;
    const { story, rest, wrapper } = this.rates ?? UNMEASURED;
    const cost = (parts: readonly string[]) => parts.reduce((sum, part) => sum + countTokens(part) * rest + wrapper, 0);
    // Our own three blocks are wrapped too, as is the start of the reply.
    const always = cost(restOfPrompt(site)) + 4 * wrapper + padding(site);
    const reserved = Math.max(this.reserved, roundUp(always + cost(expanded(site, added)), 32));
    if (this.rates) this.reserved = reserved;
    // This is given back when its message leaves the window.
    const unseen = roundUp(unseenInChat(site, prompt - reserved, story), 32);
    return {
      promptTokens: prompt / story,
      storyTokens: (prompt - reserved - unseen) / story,
      usualTokens: (prompt - roundUp(always, 32) - unseen) / story,
      passageOverhead: wrapper / story,
      placesAtDepth: true,
      omits: true,
    };
  }

  /**
   * The site had no room for these passages and this much memory together, though `capacity` said that it had.
   * Another extension's macro does that, and whatever else we cannot count: expect as little from now on.
   */
  fellShort(capacity: Capacity, passages: readonly Passage[], memoryTokens: number): void {
    const cost = (passage: Passage) => countTokens(withSpeaker(passage)) + (capacity.passageOverhead ?? 0);
    const short = passages.reduce((left, passage) => left - cost(passage), capacity.storyTokens - memoryTokens);
    if (short >= 0) this.reserved += roundUp(1 + short * (this.rates ?? UNMEASURED).story, 32);
  }

  /** Asks the site's tokenizer, now and then and never during a send. Says whether it did. */
  async measure(site: Context, passages: readonly Passage[]): Promise<boolean> {
    const size = this.size(site);
    if (passages.length === 0 || Math.abs(passages.length - this.measuredAt) < REMEASURE_AFTER) return false;
    this.measuredAt = passages.length;
    const { key } = this;
    let sample = '';
    for (let i = passages.length - 1; i >= 0 && sample.length < Math.min(size * 4, 20_000); i--) {
      sample += `${passages[i]?.text}\n`;
    }
    const rate = async (text: string) =>
      roundUp(((await site.getTokenCountAsync(text)) / Math.max(1, countTokens(text))) * MARGIN, 0.05);
    const story = await rate(sample.slice(0, 20_000));
    const rest = await rate(restOfPrompt(site).join('\n').slice(0, 20_000));
    const wrapper = (await site.getTokenCountAsync(wrapperOf(site))) + 2;
    if (key !== this.key || !(story > 0)) return false;
    // A few short messages say little about the tokenizer.
    const floor = sample.length < 2000 ? undefined : this.rates?.story;
    this.rates = { story: Math.max(story, floor && floor - story < 0.2 ? floor : 0), rest: rest || story, wrapper };
    return true;
  }

  /** The prompt's size from the settings. A change of it, or of chat or model, starts the gauge afresh. */
  private size(site: Context): number {
    const { openai_max_context, openai_max_tokens } = site.chatCompletionSettings;
    const reply = Number(document.querySelector<HTMLInputElement>('#amount_gen')?.value) || 0;
    const size = site.mainApi === 'openai' ? openai_max_context - openai_max_tokens : site.maxContext - reply;
    const key = [site.chatId, site.mainApi, site.onlineStatus, site.getTokenizerModel(), size].join();
    if (key !== this.key) {
      this.key = key;
      this.rates = undefined;
      this.measuredAt = Number.NEGATIVE_INFINITY;
      this.stated = undefined;
      this.reserved = 0;
    }
    return size;
  }
}

const padding = (site: Context) => (site.mainApi === 'openai' ? 0 : (site.powerUserSettings.token_padding ?? 0));

/** What the newest messages take of `capacity` beyond their own text: their pictures and the like, and their macros. */
function unseenInChat(site: Context, capacity: number, rate: number): number {
  let [left, unseen] = [capacity, 0];
  for (let at = site.chat.length - 1; at >= 0 && left > 0; at--) {
    const message = site.chat[at];
    if (!message || message.is_system) continue;
    const { mes = '' } = message;
    const [grown = ''] = mes.includes('{{') ? expanded(site, [mes]) : [];
    const growth = grown ? Math.max(0, countTokens(grown) - countTokens(mes)) : 0;
    const more = mediaTokens(site, message) + growth * rate;
    // A token is seldom more than five characters, so this goes further back than the site does.
    left -= mes.length / 5;
    unseen += Math.max(0, Math.min(more, left));
    left -= more;
  }
  return unseen;
}

/** A message with next to nothing in it. Chat completion's count includes its wrapping already. */
function wrapperOf({ mainApi, powerUserSettings: { instruct } }: Context): string {
  if (mainApi === 'openai' || !instruct?.enabled) return '.\n';
  const input = `${instruct.input_sequence}\n.${instruct.input_suffix}\n`;
  const output = `${instruct.output_sequence}\n.${instruct.output_suffix}\n`;
  return input.length > output.length ? input : output;
}

/** All that comes before the chat in the site's budget. */
function restOfPrompt(site: Context): string[] {
  const { chatCompletionSettings: chat, powerUserSettings: user } = site;
  const group = site.groups.find(({ id }) => id === site.groupId);
  const speaker = site.characters[Number(site.characterId)];
  const cards = group?.generation_mode
    ? site.characters.filter(({ avatar }) => group.members.includes(avatar))
    : [speaker];
  const parts = cards.flatMap((card) => [
    card?.description,
    card?.personality,
    site.chatMetadata.scenario || card?.scenario,
    card?.data?.system_prompt,
    card?.data?.post_history_instructions,
    user.pin_examples ? card?.mes_example : '',
  ]);
  parts.push(user.persona_description);
  for (const [key, { value, position }] of Object.entries(site.extensionPrompts)) {
    if (position >= 0 && !isOurs(key) && key !== '__STORY_STRING__') parts.push(value);
  }
  if (site.mainApi === 'openai') {
    const order = chat.prompt_order.find(({ character_id }) => String(character_id) === GLOBAL_ORDER)?.order ?? [];
    const enabled = new Set(order.filter((entry) => entry.enabled).map(({ identifier }) => identifier));
    parts.push(...chat.prompts.filter(({ identifier }) => enabled.has(identifier)).map(({ content }) => content));
    parts.push(chat.new_chat_prompt, chat.continue_nudge_prompt, group && chat.group_nudge_prompt);
  } else {
    parts.push(user.context?.story_string?.replace(/{{.*?}}/g, ''), user.context?.chat_start);
    if (user.sysprompt?.enabled) parts.push(user.sysprompt.content, user.sysprompt.post_history);
  }
  return expanded(
    site,
    parts.filter((part) => typeof part === 'string'),
  ).filter((part) => part.trim());
}
