import { expect, it } from 'vitest';
import { cleanPassages } from '../../../../lib/story/cleaning';
import { keyOf } from '../../../../lib/story/passage';
import { fromBot, fromWriter } from '../../../support/cleaned';

const NUMBERED = '1. Run the shallows\n2. Wait until 6.\n3. Put in at the island';
const offer = (list: string) => fromBot(`The channel splits.\n\nWhat do you do?\n${list}`);
const turnAfter = (list: string, turn: string) => cleanPassages([offer(list), fromWriter(turn)])[1].text;

it.each([
  ['3', 'Put in at the island.'],
  ['2', 'Wait until 6.'],
  ['Option 3. Pim stays aboard', 'Put in at the island. Pim stays aboard'],
  ['1!! "Full steam!"', 'Run the shallows. "Full steam!"'],
  ["I'll take the third one", 'Put in at the island.'],
  ['the last option (OOC: brb)', 'Put in at the island.'],
])('an option taken as %j is remembered in its own words', (turn, remembered) =>
  expect(turnAfter(NUMBERED, turn)).toBe(remembered),
);

it.each([
  ['A) Swim across\nB) Talk to Voss', 'b'],
  ['**1.** Swim across\n**2.** Talk to Voss', '2'],
  ['[1] Swim across [2] Talk to Voss', '2'],
  ['- Swim across\n- Talk to Voss', 'the second one'],
])('finds the option in %j', (list, turn) => expect(turnAfter(list, turn)).toBe('Talk to Voss.'));

it.each(['2 guards come in.', 'A man waves.', '4', '1.5 miles on, I stop.', '3, 2, 1, jump!', 'The first one falls.'])(
  'leaves %j as it is',
  (turn) => expect(turnAfter(NUMBERED, turn)).toBe(turn),
);

it('follows an edit of the list', () => {
  const [opening, turn] = [fromBot('Ilse casts off.'), fromWriter('2')];
  const after = (reply) => cleanPassages([opening, reply, turn])[2];
  const [swim, dive] = ['Swim', 'Dive'].map((option) => after(offer(`1. Row\n2. ${option}`)));
  expect([swim.text, dive.text]).toEqual(['Swim.', 'Dive.']);
  expect(keyOf(swim)).not.toBe(keyOf(dive));
  expect(after(fromBot('"How many?"'))).toBe(turn);
});
