/** The story's date, where only a header or a panel tells it. */
import { type Field, readRow } from './fields';
import { hasWords, linesOf } from './pieces';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const UNIT = '(?:day|night|week|month|year|winter|summer|decade)s?';
const DATE = new RegExp(
  [
    String.raw`\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b`,
    String.raw`\b${MONTH} \d|\d(?:st|nd|rd|th)? (?:of )?${MONTH}(?![a-z])|\d(?:st|nd|rd|th) (?:day )?of \w`,
    String.raw`\b${UNIT} #?\d|\b${UNIT} (?:later|after|on|pass)|\bnext (?:morning|${UNIT})|\btime ?skip`,
    String.raw`\b(?:spring|summer|autumn|winter)\b|\b[12]\d{3}\b|\d+[./-]\d+[./-]\d+|\d ?[年月日天]|(?:день|jour|tag|día|dia) \d`,
  ].join('|'),
  'i',
);
const CLOCK = /(?:\bat )?(?:\b\d{1,2}[:：h]\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?|\b\d{1,2} ?[ap]\.?m\b\.?)/gi;
const PART_OF_DAY =
  'dawn|daybreak|sunrise|first light|morning|noon|midday|afternoon|dusk|twilight|sunset|sundown|evening|night(?:fall|time)?|midnight|(?:small|wee|early) hours';
const TIME_OF_DAY = new RegExp(
  String.raw`\b(?:(?:just|shortly|early|late|mid|pre|before|after|past|around|near|at)[ -]?){0,2}(?:${PART_OF_DAY})\b`,
  'gi',
);
/** Here a part of the day is the date, as in "next morning" and "the night after the fire". */
const FROM_ANOTHER_DAY = /\b(?:later|next|following|(?:morning|evening|night) (?:after|before))\b/i;
const TIME_LABEL =
  /(?:^| )(?:time|date|day|week|month|year|season|time ?skip|时间|時間|日期|日付|время|дата|день|jour|datum|fecha)$/u;

export const hasClock = (text: string): boolean => text.search(CLOCK) >= 0;
export const tellsTime = (text: string): boolean => DATE.test(text) || hasClock(text);

const SKIP = new RegExp(`^(?:time ?skip\\b.{0,40}|(?:[\\w-]+ ){1,3}${UNIT} later)$`, 'i');
const JSON_FIELD = /"([^"\n]{1,30})":\s*(?:"([^"\n]*)"|(\d+))/g;

/** Nothing but "Three years later". */
export const isSkip = (text: string): boolean => SKIP.test(text);

/** The date in a panel, without the hour, which moves on with every reply. Empty if it has none. */
export function dateIn(panel: string): string {
  if (!/\d|day|time|date|later|next|season|spring|summer|autumn|winter/i.test(panel)) return '';
  const data = Array.from(panel.matchAll(JSON_FIELD), ([, label, words, number]) => `${label}: ${words ?? number}`);
  const fields = (data.length > 0 ? data : linesOf(panel)).flatMap((line): readonly Field[] => {
    const { kind, bare, fields } = readRow(line);
    return kind === 'title' ? [{ label: '', value: bare }] : fields;
  });
  return fields
    .filter(({ label, value }) =>
      label ? TIME_LABEL.test(label) : DATE.test(value) || (hasClock(value) && /\d/.test(withoutHour(value))),
    )
    .map(({ label, value }) => (/^\d+$/.test(value) || /skip/.test(label) ? `${label} ${value}` : value))
    .map(withoutHour)
    .filter(hasWords)
    .join(', ')
    .slice(0, 120);
}

function withoutHour(value: string): string {
  const dated = value.replace(CLOCK, '');
  return (FROM_ANOTHER_DAY.test(dated) ? dated : dated.replace(TIME_OF_DAY, ''))
    .replace(/\(\s*\)/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^[ ,.;–—-]+|[ ,.;–—-]+$/g, '');
}

/** "Day 26" after "Three weeks later, Day 26" is the same day, and would tell of the skip again. */
export const movesOn = (date: string, before: string): boolean =>
  date !== '' &&
  date !== before &&
  before
    .split(', ')
    .filter((part) => !isSkip(part))
    .join(', ') !== date;
