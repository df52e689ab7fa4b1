import type { Settings } from '../../memory/settings';
import type { Story } from '../../story/passage';

/** By turns: the writer plays Tobin, and the site's model plays Odile and everyone else. */
const MESSAGES = [
  '*I hammer on the ferry house door, soaked through.* "Please. I have to cross tonight. I stole this from my master." *I put a brass key on the table.*',
  '*Odile looks at the key, then at the lanterns on the dyke road.* "That winds the tide clock. So Anselm Crewe is hunting you." *She takes down her coat.* "The fare is forty crowns. You can owe me."',
  '"Crewe means to stop the clock at the new moon and let the sea into the Lowtown. I heard him say it." *I take an oar.*',
  '*Halfway over, the ferry strikes a sunken barge and goes down. Tobin breaks his left wrist on the rail. Odile drags him ashore below the abbey, where Sister Ilse sets the bone and asks no questions.*',
  '"They will search me first. Take the key, Odile. Put it somewhere no one would reach into."',
  '*Odile hides the brass key in the third beehive from the wall, and comes back with two stings on her thumb.* "Only you and I know. Keep it so."',
  '*I cannot sleep, so I read the parish register by the stove.* "Crewe had a daughter. Wren. It says she drowned outside the Lowtown gate."',
  '*For a while Odile says nothing.* "I held that gate shut, the night of the flood. I heard her knocking." *She closes the book.* "Crewe does not know it was me. Promise that you will never tell him."',
  '"I promise." *At dawn I go out for water, and stop dead. The hives are lying on their sides.*',
  '"Not there." *Odile pulls off her boot and shows him a glint of brass.* "I moved it in the night. I saw who Ilse was writing to." *Behind them a cart rattles away: the nun has sold them to Crewe, and is gone for good.*',
  '"Then we stop running. We go up the tower and you tell him yourself."',
  '*They find the old man filing a spoon into a key. She tells him about the gate, all of it. He sits down on the stairs and weeps.* "Nineteen years I have hated a whole town," *he says.* "I will not drown it now. Let me put this right."',
  '*I nod to Odile.* "Give it to him. And I have not forgotten what I owe you."',
  '*She hands it over, and he hangs it round his neck.* "You owe me nothing," *she tells the boy.* "You got me up these stairs. We are square."',
  '*Three days later I come down to the workshop, yawning.* "The clock sounds slow to me. Who is winding it today?"',
  '*Odile glances up from the planks of her new boat.* "Slow, is it? Then you had better go and ask."',
];

/** A role-play of our own, short enough to read on the welcome page. Much that is said early in it stops being so. */
export const SAMPLE_STORY: Story = {
  title: 'The Tide Clock',
  passages: MESSAGES.map((text, index) =>
    index % 2 ? { text, speaker: 'Odile', by: 'model' } : { text, speaker: 'Tobin', by: 'writer' },
  ),
};

/** The defaults would hold so short a story whole, in one span that is not yet finished. */
export const SAMPLE_SETTINGS: Partial<Settings> = {
  method: 'layers',
  verbatimTurns: 1,
  turnFactor: 2,
  snippetTokens: 45,
  plotPointSlots: [],
  budget: 340,
};

/** What changes in the sample. It is written out here, and the page says so: no model has made it from the text. */
export const SAMPLE_CHANGES = [
  { subject: 'The brass key', was: 'Hidden in the third beehive.', now: 'Crewe wears it round his neck.' },
  {
    subject: 'Crewe',
    was: 'Hunts Tobin, and means to flood the Lowtown.',
    now: 'Has given that up, and is on their side.',
  },
  {
    subject: 'Odile’s secret',
    was: 'Crewe must never learn that she held the gate.',
    now: 'She has told him herself.',
  },
  { subject: 'Tobin’s debt', was: 'He owes Odile forty crowns.', now: 'She has forgiven it.' },
];
