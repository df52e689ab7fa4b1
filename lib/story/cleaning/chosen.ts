/** A writer may take an option by its number alone. The list is left out, so their turn has to say what they took. */
import { undressed } from './fields';

/** The number or letter in front of an option, at the start of a line or after another option. */
const LABEL =
  /(?:^[ \t>*_]*|(?<=\s))(?:(?:option|choice) )?[[(]?(\d{1,2}|[a-h])(?:[)\]:.、]|\ufe0f?\u20e3)[*_]*(?!\d)/gimu;
const BULLET = /^\s*(?:[-*+•>]\s|[▸▶►➤➡→🔹🔸👉☐])/u;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];
const LEAD = "(?:ok(?:ay)?,? )?(?:(?:I(?:['’]ll)? |let['’]s )?(?:choose|pick|take|go with) )?";
const BY_LABEL = String.raw`(?:option |choice |number |#)?[[(]?(\d{1,2}|[a-h])[)\]]?`;
const BY_PLACE = `(?:the )?(${ORDINALS.join('|')}|last) (?:one|option|choice)`;
/** It stands apart from whatever follows, unlike "2 guards come in" and "A man waves". */
const PICK = new RegExp(
  String.raw`^\s*${LEAD}(?:${BY_LABEL}|${BY_PLACE})(?: please)?(?:[.!:,]* *(?=\n|$)|(?:[.!:]+|(?<=\))| [-–—]) +)`,
  'i',
);

/** The writer's turn, with the option's words in place of the number that it opens with. */
export function withChoice(turn: string, list: string): string {
  const [pick, label, place] = PICK.exec(turn) ?? [];
  if (!pick) return turn;
  const options = optionsIn(list);
  const taken = place
    ? options.at(ORDINALS.indexOf(place.toLowerCase()))
    : options.find((option) => option.label === label?.toLowerCase());
  if (!taken?.text) return turn;
  const rest = turn.slice(pick.length);
  return taken.text + (/[.!?…。"”]$/.test(taken.text) ? '' : '.') + (/^\S/.test(rest) ? ' ' : '') + rest;
}

function optionsIn(list: string): { label: string; text: string }[] {
  const labels: RegExpExecArray[] = [];
  for (const found of list.matchAll(LABEL)) {
    // A number within an option, as in "Wait until 6.", does not count on from the one before.
    if (placeOf(found[1] ?? '') === labels.length + 1) labels.push(found);
  }
  if (labels.length > 1) {
    return labels.map(({ 0: whole, 1: label = '', index }, at) => ({
      label: label.toLowerCase(),
      text: wordsOf(list.slice(index + whole.length, labels[at + 1]?.index)),
    }));
  }
  return list
    .split('\n')
    .filter((line) => BULLET.test(line))
    .map((line, at) => ({ label: `${at + 1}`, text: wordsOf(line.replace(BULLET, '')) }));
}

const placeOf = (label: string) => Number(label) || Number.parseInt(label, 36) - 9;
const wordsOf = (option: string) => undressed(option.trim().split('\n')[0] ?? '');
