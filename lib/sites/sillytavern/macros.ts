import type { Context } from './context';

/** `{{name}}`, `{{name::argument}}`, `{{name argument}}`, and the short `{{.local}}` and `{{$global}}`. */
const MACRO = /{{\s*([.$]|[a-z]+)(?:::|\s+)?([^{}]*?)\s*}}/gi;
const SETTER = /{{\s*(set|add)(global)?var::([^{}:]+)::((?:[^{}]|{{[^{}]*}})*)}}/gi;
const DEPTH = 3;

/**
 * Texts as long as SillyTavern will make them. Its own expansion cannot be used to find that out, since it would run
 * the macros that set variables an extra time. So this only looks up those that stand for long text.
 */
export function expanded(site: Context, texts: readonly string[]): string[] {
  const local = new Map(Object.entries(site.chatMetadata.variables ?? {}));
  const global = new Map(Object.entries(site.extensionSettings.variables?.global ?? {}));
  /** What was set and not seen to be read. It counts all the same, since there are other ways to read it. */
  const unread = new Map<string, string>();

  function lookUp(name: string, argument: string): unknown {
    const card = site.characters[Number(site.characterId)];
    const last = (is: (message: Context['chat'][number]) => unknown) =>
      site.chat.findLast((message) => !message.is_system && is(message))?.mes;
    switch (name.toLowerCase().replace(/^char(?=.)/, '')) {
      case '.':
      case 'getvar':
        unread.delete(argument);
        return local.get(argument);
      case '$':
      case 'getglobalvar':
        unread.delete(argument);
        return global.get(argument);
      case 'description':
        return card?.description;
      case 'personality':
        return card?.personality;
      case 'scenario':
        return site.chatMetadata.scenario || card?.scenario;
      case 'mesexamples':
      case 'mesexamplesraw':
        return card?.mes_example;
      case 'greeting':
      case 'firstmessage':
        return card?.first_mes;
      case 'persona':
        return site.powerUserSettings.persona_description;
      case 'authorsnote':
        return site.chatMetadata.note_prompt;
      case 'summary':
        return site.chat.findLast(({ extra }) => extra?.memory)?.extra?.memory;
      case 'lastmessage':
      case 'lastchatmessage':
        return last(() => true);
      case 'lastusermessage':
        return last(({ is_user }) => is_user);
      case 'lastcharmessage':
        return last(({ is_user }) => !is_user);
      default:
        return undefined;
    }
  }

  // Presets keep most of their text in variables, which they set afresh for each prompt.
  const withoutSetters = texts.map((text) =>
    text.replace(SETTER, (_, verb: string, isGlobal: string | undefined, name: string, value: string) => {
      const variables = isGlobal ? global : local;
      const old = String(variables.get(name) ?? '');
      const now = verb.toLowerCase() === 'add' ? old + value : value;
      // Which of a setter and a getter comes first is not known, so the longer value counts.
      if (now.length > old.length) variables.set(name, now);
      unread.set(name, (unread.get(name) ?? '') + value);
      return '';
    }),
  );

  function expand(text: string, depth: number): string {
    if (depth === 0) return text;
    return text.replace(MACRO, (macro, name: string, argument: string) => {
      const value = lookUp(name, argument);
      return value === undefined ? macro : expand(String(value), depth - 1);
    });
  }
  const all = withoutSetters.map((text) => expand(text, DEPTH));
  return unread.size > 0 ? [...all, [...unread.values()].join('')] : all;
}
