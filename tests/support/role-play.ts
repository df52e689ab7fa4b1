import { keyPassage } from '../../lib/story/passage';

const MESSAGES: [string, string][] = [
  [
    'Seraphina',
    `*I lean over you, my amber eyes soft with worry.* "Ah, you're awake. I found you bleeding by the old ford and carried you here." *I press a cup of willow tea into your hands.* "My name is Seraphina, and I am the guardian of this glade."`,
  ],
  ['Kael', "*I sit up slowly* Thanks... I'm Kael. I was carrying a letter for Duke Orsolo when the wolves came."],
  [
    'Seraphina',
    '*She glances away, her amber eyes clouding with worry.* "The satchel was gone when I found you. Those wolves were *sent*."',
  ],
  ['Kael', '*i curse under my breath* then Varn betrayed us. the letter proves the queen was poisoned'],
  [
    'Seraphina',
    '*Her amber eyes widen with fresh worry.* "Poisoned? Oh no!" *She opens a chest and takes out a silver compass.* "This belonged to my sister Lyra. It points to whatever you have lost."',
  ],
  ['Kael', '*I take the compass and nod* We leave at dawn. (OOC: can we skip ahead to the city and the tavern?)'],
  [
    'Seraphina',
    '---\n*The gates of Highmere rise before you. The compass swings toward a tavern called the Drowned Rat. Inside, Varn is drinking with two guards. He has your satchel on his lap.*',
  ],
  ['Kael', "*I draw my dagger and press it to Varn's back* Give me the letter."],
  ['Seraphina', '*Varn freezes, then laughs.* "Too late, boy. I sold the letter to the Duke for two hundred crowns."'],
  ['Kael', '*I grab the satchel and dive through the window* Run!'],
];

/** A short chat as people really type it: actions in asterisks, first person, and one writer voicing two characters. */
export const ROLE_PLAY = MESSAGES.map(([speaker, text]) => keyPassage({ speaker, text }));
