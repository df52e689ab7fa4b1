// A summary's key is its text, so the settings that shape it are in its fingerprint instead. Those that are at their
// defaults add nothing to it, which leaves the fingerprints of summaries written before they counted as they were.
import { hash } from '../../story/hash';
import { DEFAULT_SETTINGS, type Method, type SettingName, type Settings } from '../settings';
import { lastTry, type Summaries } from '../summary';
import type { PlanInput } from '../tree';

/** `cuts` move the boundaries of spans that are otherwise reused where they stand. `text` changes how one is written. */
const SHAPED_BY: Record<Method, { cuts: SettingName[]; text: SettingName[] }> = {
  auto: { cuts: ['chapterBreak', 'sceneBreaks'], text: [] },
  chapters: { cuts: [], text: ['summaryTokens'] },
  layers: { cuts: [], text: ['snippetTokens'] },
  rolling: { cuts: ['rollingBuffer'], text: ['rollingTokens'] },
};
const SAMPLING: SettingName[] = ['temperature', 'repetitionPenalty'];
const CUTS = ' cuts:';

/** Adds the method's own settings to the fingerprint of a model and its prompts. */
export function shapedStyle(style: string, settings: Settings): string {
  const { cuts, text } = SHAPED_BY[settings.method];
  const part = (label: string, names: SettingName[]) => {
    const changed = names.filter((name) => settings[name] !== DEFAULT_SETTINGS[name]);
    return changed.length > 0 ? label + hash(...changed.map((name) => `${name}=${settings[name]}`)) : '';
  };
  return style && style + part(' text:', [...text, ...SAMPLING]) + part(CUTS, cuts);
}

/** The summaries whose spans may be reused. A rebuild cuts afresh those that were cut by other settings. */
export function reusable({ summaries, marks: { rebuild }, style }: PlanInput): Summaries {
  if (!rebuild || !style) return summaries;
  const cutsOf = (fingerprint: string) => fingerprint.split(CUTS)[1];
  const cuts = cutsOf(style);
  const recut = [...summaries.values()].filter(
    (summary) => lastTry(summary) < rebuild.since && cutsOf(summary.versions.at(-1)?.style ?? style) !== cuts,
  );
  if (recut.length === 0) return summaries;
  const left = new Map(summaries);
  for (const { key } of recut) left.delete(key);
  return left;
}
