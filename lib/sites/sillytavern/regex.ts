/**
 * What the writer's Regex scripts keep from the story model must not come back through memory. The scripts may use all
 * that JavaScript's patterns can do, so they run here and never in the background: once for each message, where
 * SillyTavern runs them on every message at every send.
 */
import { type Cut, MOST_CUTS, type Passage } from '../../story/passage';
import { thinkingRanges } from '../../story/thinking';
import type { Context, RegexScript } from './context';

/** Gives a passage its cuts. The same function is returned for as long as the writer's settings stand. */
export type Cutter = (passage: Passage) => Passage;

const PLACEMENT = { writer: 1, model: 2 };

let last: { settings: string; cutter: Cutter } | undefined;

export function cutterFor(site: Context): Cutter {
  const scripts = scriptsOf(site).filter(isAtEveryDepth);
  const { prefix = '', suffix = '' } = site.powerUserSettings.reasoning ?? {};
  const card = site.groupId ? undefined : site.characters[Number(site.characterId)]?.name;
  const settings = JSON.stringify([scripts, prefix, suffix, scripts.length > 0 && [site.name1, card]]);
  if (last?.settings === settings) return last.cutter;

  const cutter: Cutter = (passage) => {
    const names = { user: site.name1, char: card ?? passage.speaker ?? '' };
    const cuts: Cut[] = [];
    let { text } = passage;
    const cut = (found: readonly Cut[]) => {
      // From the end, so that each cut leaves the places of the others as they were.
      for (const [start, end, replacement] of found.toReversed()) {
        text = text.slice(0, start) + replacement + text.slice(end);
        cuts.push([start, end, replacement]);
      }
    };
    for (const script of scripts) {
      if (passage.by && script.placement?.includes(PLACEMENT[passage.by])) cut(cutsBy(script, text, names));
    }
    if (passage.by === 'model') cut(ownThinking(text, prefix, suffix));
    if (cuts.length === 0) return passage;
    return { ...passage, cuts: cuts.length > MOST_CUTS ? [[0, passage.text.length, text]] : cuts };
  };
  last = { settings, cutter };
  return cutter;
}

/** In SillyTavern's order. In a group it takes the scripts of whoever is speaking, so those of all members count. */
function scriptsOf(site: Context): RegexScript[] {
  const {
    regex,
    disabledExtensions,
    character_allowed_regex: cards,
    preset_allowed_regex: presets,
  } = site.extensionSettings;
  if (disabledExtensions.includes('regex')) return [];
  const avatars = site.groups.find(({ id }) => id === site.groupId)?.members ?? [
    site.characters[Number(site.characterId)]?.avatar,
  ];
  const scoped = site.characters
    .filter(({ avatar }) => avatars.includes(avatar) && cards?.includes(avatar))
    .map(({ data }) => data?.extensions?.regex_scripts);
  const manager = presets && site.getPresetManager();
  const isAllowed = manager && presets?.[manager.apiId]?.includes(manager.getSelectedPresetName());
  const preset = isAllowed ? manager.readPresetExtensionField({ path: 'regex_scripts' }) : [];
  return [regex, ...scoped, preset].flatMap((list) => (Array.isArray(list) ? list : []));
}

/** A script with a depth only saves room. One that is not for the prompt has changed the saved message already. */
function isAtEveryDepth(script: RegexScript | null): boolean {
  if (!script?.promptOnly || script.disabled || !script.findRegex) return false;
  const { minDepth, maxDepth } = script;
  return !(Number(minDepth) > 0) && !(Number(maxDepth ?? -1) >= 0);
}

type Names = Record<'user' | 'char', string>;

function withNames(text: string, names: Names, written = (name: string) => name): string {
  return text.replace(/\{\{(user|char)\}\}/gi, (_, who: string) => written(names[who.toLowerCase() as keyof Names]));
}

function patternOf({ findRegex = '', substituteRegex }: RegexScript, names: Names): RegExp | undefined {
  const escaped = (name: string) =>
    Number(substituteRegex) === 2 ? name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&') : name;
  const source = Number(substituteRegex) > 0 ? withNames(findRegex, names, escaped) : findRegex;
  const [, body = source, flags = ''] = /^\/(.+)\/([gimsu]*)$/.exec(source.trim()) ?? [];
  try {
    return new RegExp(body, flags);
  } catch {
    return undefined;
  }
}

/** A script that only dresses a match up or adds to it takes nothing out. */
function cutsBy(script: RegexScript, text: string, names: Names): Cut[] {
  const pattern = patternOf(script, names);
  if (!pattern) return [];
  const matches = pattern.global
    ? [...text.matchAll(pattern)]
    : [pattern.exec(text) ?? []].filter((match) => 'index' in match);
  const template = withNames((script.replaceString ?? '').replace(/\{\{match\}\}/gi, '$$0'), names).replace(
    /\{\{[^{}]*\}\}/g,
    '',
  );
  const trimmed = (group = '') =>
    (script.trimStrings ?? []).reduce((left, trim) => left.replaceAll(withNames(trim, names), ''), group);
  return matches.flatMap((match): Cut[] => {
    const [start, found] = [match.index, match[0]];
    const end = start + found.length;
    const left = template.replace(/\$(\d+)|\$<([^>]+)>/g, (_, number, name) =>
      trimmed(number ? match[Number(number)] : match.groups?.[name]),
    );
    if (left.includes(found)) return [];
    const at = left ? found.indexOf(left) : -1;
    if (at < 0) return [[start, end, left]];
    const around: Cut[] = [
      [start, start + at, ''],
      [start + at + left.length, end, ''],
    ];
    return around.filter(([from, to]) => from < to);
  });
}

/** Thinking in tags that the writer set. The usual ones are found later, with all else that is not story. */
function ownThinking(text: string, open: string, close: string): Cut[] {
  if (!open.trim() || !text.includes(open.trim()) || thinkingRanges(open).length > 0) return [];
  return thinkingRanges(text, { tags: { open, close }, pairedOnly: true }).map(([start, end]) => [start, end, '']);
}
