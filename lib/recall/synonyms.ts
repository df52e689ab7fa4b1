import { termsOf } from '../story/terms';

/** People refer back to an event in other words than it was told in. These are the commonest such events and ties. */
const GROUPS = [
  'die death dead perish',
  'kill murder slay',
  'marry marriage wedding wed',
  'engaged engagement betrothed fiance',
  'save rescue',
  'steal theft thief rob',
  'buy purchase',
  'escape flee',
  'hide conceal',
  'find discover',
  'promise vow swear oath',
  'hurt injure injury wound',
  'ill illness sick sickness disease',
  'afraid fear scared frightened',
  'angry anger furious',
  'gift present',
  'job work career',
  'trip journey travel voyage',
  'fight battle',
  'capture captive prisoner',
  'prison jail dungeon',
  'inherit inheritance heir legacy',
  'forgive forgiveness pardon',
  'betray betrayal traitor',
  'decide decision',
  'propose proposal',
  'burn fire',
  'ship boat',
  'forest woods',
  'picture photo pic portrait',
  'mother mom mum mamma',
  'father dad papa',
  'grandmother grandma granny',
  'grandfather grandpa',
  'child kid',
].map(termsOf);

export function synonymsOf(term: string): string[] {
  return GROUPS.find((group) => group.includes(term))?.filter((other) => other !== term) ?? [];
}
