/** One line, read as a status panel would write it: labels and values, under whatever dress. */
import { hasWords } from './pieces';

export interface Field {
  /** In lower case. Empty for a bare value, as in a header. */
  readonly label: string;
  readonly value: string;
}

export interface Row {
  /**
   * `fields`: labels with values. `said`: a label with a sentence, as in a script. `title`: a few words that are no
   * sentence. `item`: an entry of a list. `rule`: a line drawn across. `prose`: anything else.
   */
  readonly kind: 'blank' | 'rule' | 'fields' | 'said' | 'title' | 'item' | 'prose';
  /** Without its dress. */
  readonly bare: string;
  readonly fields: readonly Field[];
}

const words = (list: string) => list.trim().split(/\s+/).join('|').replaceAll('_', ' ');

/** What trackers commonly track. Other labels and languages are known by their values, or by coming back. */
const TRACKED = words(`
  hp mp sp xp exp health hit_points mana stamina energy hunger thirst fatigue sanity stress morale level lvl gold money
  coins credits inventory items equipment equipped weapons? armou?r skills buffs debuffs effects conditions? injuries
  status state affection affinity trust love lust arousal attraction relationships? reputation suspicion corruption
  mood emotions? feelings? thoughts? outfit clothing clothes attire wearing pose posture position location place scene
  setting weather temperature time date day season turn time_?skip present characters npcs party quests? objectives? goals?
  时间 時間 日期 日付 地点 場所 位置 天气 天気 好感度 心情 状态 状態 服装 время дата место локация погода здоровье настроение инвентарь`);
const IS_TRACKED = new RegExp(
  `(?:^| )(?:${TRACKED})$|^(?:${TRACKED}) (?:level|meter|points|score|present|of day)$`,
  'u',
);
const PANEL_NAME = new RegExp(
  `(?:^|[^\\p{L}])(?:${words('stats?(?:istics)? status(?:bar|block|panel)? trackers? hud info_?(?:board|box|panel|block) inventory character_sheet (?:game|world|scene)_?(?:state|info) update_?variables? variables')})(?!\\p{L})|^scene$|状态栏|ステータス|статус`,
  'iu',
);

const LABELLED = /^(\p{L}[\p{L}\p{M}\p{N} '’/&().-]{0,39}?) ?(?::(?!\/\/)|：| = |→) ?(.*)$/u;
const MEASURED = /^(\p{L}[\p{L} '’]{0,24}?) [-–—]? ?([[(]?(?:[+-]\d|\d+ ?[/%]|[▀-▟■□▰▱]).{0,40}|\d[\d,.]*)$/u;
/** As in 97%, 12/20, +5, 40 → 45, or a bar. */
const GAUGE = /^[^\p{L}]{0,24}?(?:\d ?%|\d ?\/ ?\d+(?![\d/])|(?<![\d-])[+-]\d|\d ?(?:→|->) ?\d|[▀-▟■□▰▱★☆♥♡]{3})/u;
const SEPARATOR = /\s*[|｜│┃║•·◆◇✦✧⟡❖]\s*|\s*[\]】] ?[[【]\s*| \/\/ /u;
/** Fields that run on, as they do once a file's lines are joined. */
const NEXT_FIELD = new RegExp(`(?<=[^\\p{L}\\s]|[:：] ?\\p{L}{1,20})[,;]? +(?=(?:${TRACKED})[:：])`, 'iu');
const EMOJI = /\p{Extended_Pictographic}|\ufe0f|\u200d/gu;
const BULLET = /^\s*(?:[-*+•]|\d{1,2}[.)])\s/;
const SENTENCE_END = /[.!?…。！？~]["'”’»」)]*$|["”»」]$/;
export const PERSONAL = /(?<![\p{L}'’])(?:I|i|[Yy]ou|u|[Ww]e|me|[Mm]y|[Yy]our)(?!\p{L})/u;
/** "[timeskip: six weeks] what's new" is a turn, and no field. */
const GOES_ON = /^\[[^\]]*\] +\p{L}[^:：]*$/u;
const LONGEST_ROW = 600;

export const isTracked = ({ label }: Field): boolean => IS_TRACKED.test(label);
export const isGauge = ({ value }: Field): boolean =>
  GAUGE.test(value) && !SENTENCE_END.test(value) && !/^[^(]*\d\S* \p{Ll}+ \p{Ll}/u.test(value);
export const isSentence = ({ value }: Field): boolean => SENTENCE_END.test(value);
export const isNumber = ({ value }: Field): boolean => /^\P{L}?\d[\d,.]*(?: ?\p{L}{1,8})?$/u.test(value);
export const namesPanel = (name: string): boolean => PANEL_NAME.test(name.replace(/[_-]/g, ' '));

export function undressed(line: string): string {
  return line
    .replace(EMOJI, ' ')
    .replace(/[*_`]+/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^[ #>+•|─-╿[【〔⟦「『《<({=~-]+|(?<![ |─-╿\]】〕⟧》>}=])[ |─-╿\]】〕⟧》>}=]+$/g, '');
}

const PROSE: Row = { kind: 'prose', bare: '', fields: [] };

export function readRow(line: string): Row {
  const text = line.trim();
  if (!text) return { ...PROSE, kind: 'blank' };
  if (/^— [^—]{3,80} —$/.test(text)) return { kind: 'title', bare: text.slice(2, -2), fields: [] };
  if (text.length > LONGEST_ROW || /^["“‘«—]/.test(text)) return PROSE;
  if (!hasWords(text)) return { ...PROSE, kind: 'rule' };
  if (text.length > 120 && !/[:：|｜•]/.test(text)) return PROSE;
  const bare = undressed(text);
  const cells = bare.split(SEPARATOR).filter(hasWords);
  const fields = cells.flatMap((cell) => (/[:：].+[:：]/.test(cell) ? cell.split(NEXT_FIELD) : cell)).map(readField);
  const [first, second] = fields;
  if (fields.length === 1 && GOES_ON.test(text)) return PROSE;
  // A table with the labels down its first column.
  if (text.startsWith('|') && fields.length === 2 && first && second && !first.label && !second.label) {
    return { kind: 'fields', bare, fields: [{ label: first.value.toLowerCase(), value: second.value }] };
  }
  const endsSentence = SENTENCE_END.test(bare);
  if (text.startsWith('|') || (fields.length > 1 && (!endsSentence || first?.label)))
    return { kind: 'fields', bare, fields };
  if (first?.label) {
    const isSaid = endsSentence || PERSONAL.test(first.value) || /[:：]\W{0,3} \*[^*]/.test(text);
    return { kind: isSaid && !isTracked(first) ? 'said' : 'fields', bare, fields };
  }
  if (BULLET.test(text)) return { kind: 'item', bare, fields: [] };
  return !endsSentence && bare.length <= 80 ? { kind: 'title', bare, fields: [] } : PROSE;
}

function readField(cell: string): Field {
  const text = cell.replace(/^[\s[【(]+/, '').trim();
  const [, label, value = ''] = LABELLED.exec(text) ?? MEASURED.exec(text) ?? [];
  // In "Monday 2:15" the colon is a clock's.
  const isLabel = label && label.split(' ').length <= 4 && !(/\d$/.test(label) && /^\d\d/.test(value));
  const field = { label: label?.trim().toLowerCase() ?? '', value: value.trim() };
  const isPlainNumber = !/[:：=→]/.test(text) && !(isGauge(field) && !label?.includes(' ')) && !isTracked(field);
  return isLabel && !isPlainNumber ? field : { label: '', value: text };
}
