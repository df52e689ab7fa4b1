import { expect, it } from 'vitest';
import { mentionsIn, phraseOf } from '../../../lib/memory/waiting/triggers';

it.each([
  ['Odo', 'I call to ODO.', true],
  ['Odo', 'It is Odo’s boat.', true],
  ['Odo', 'The odometer, the dodo.', false],
  ['wolf', "The wolves' den", true],
  ['harpy', '*harpies*', true],
  ['witch', '_witches_', true],
  ['ferryman', 'two ferrymen', true],
  ['Rose', 'They rise.', false],
  ['Don', "I don't know.", false],
  ['Zoë', 'zoe waved', true],
  ["King's Landing", 'to  king’s landing!', true],
  ['red door', 'the red doors', true],
  ['red door', 'It was red. Doors shut.', false],
  ['Dr. Seward', 'Ask Dr Seward', true],
  ['isle 1', 'isle 12', false],
  ['東京', '私は東京都に行く', true],
  ['アン', 'アンナは来た', false],
  ['アン', 'それはアンの剣だ', true],
  ['Odo', '私はOdoに会った', true],
  ['철수', '철수가 왔다', true],
  ['มังกร', 'ฉันเห็นมังกรบิน', true],
  ['дракон', 'Он убил дракона', true],
])('%s in “%s”: %s', (trigger, text, found) => {
  expect(mentionsIn(text).has(phraseOf(trigger))).toBe(found);
});
