import type { Story } from '../../story/passage';

const PARAGRAPHS = [
  'Odile Marsh had worked the ferry at Saltreach for nineteen years, and she had never once crossed after dark. The river was wide there and the colour of pewter. On the last night of October a boy named Tobin hammered on her door and begged her to take him over.',
  'Tobin had stolen a brass key from his master, the clockmaker Anselm Crewe. He laid it on the table between the bread and the lamp. It was longer than his hand, and it was warm, although he had carried it for miles through the rain.',
  '“It winds the tide clock,” Tobin said. “Crewe means to stop the clock at the new moon and let the sea into the Lowtown.” Odile did not believe a word. Then she saw lanterns on the dyke road, and she reached for her coat.',
  '***',
  'Odile rowed Tobin across the river with rags tied round the oars. Fog lay on the water. Halfway over, the ferry struck the wreck of a grain barge, and Tobin broke his wrist against the rail.',
  'They came ashore below the abbey, where Sister Ilse kept bees and asked no questions. Sister Ilse set the wrist and gave the boy her own bed. While he slept, Odile hid the brass key in the third beehive from the wall.',
  'In the morning Sister Ilse showed Odile the parish register. Anselm Crewe had lost a daughter, Wren, in the great flood, when the Lowtown barred its gates against the river people. Odile closed the book. She had been one of those who held the gate.',
  '***',
  'Crewe came to the abbey on the third day, alone and on foot. He was smaller than Odile remembered. Crewe offered her forty crowns for the key, and Odile refused him.',
  'That night Odile confessed to Tobin what she had done at the gate. Tobin said nothing for a long while. Before dawn he left the abbey to warn the Lowtown, and he took her only pair of boots.',
  'Odile found Crewe at the top of the clock tower, filing a new key from a spoon. She told him that she had held the gate, and that she had heard Wren knocking. Crewe put down the file. Below them the great pendulum was already slowing.',
  '***',
  '“It has an hour left in it, perhaps less,” said Crewe. His hands had begun to shake. “This spoon will never turn it. I knew that when I started.”',
  '“Then we will need the real one,” Odile said. She looked out across the dark water toward the abbey. “Tell me, are you afraid of bees?”',
];

/** A story of our own, short enough to read on the welcome page. */
export const SAMPLE_STORY: Story = { title: 'The Tide Clock', passages: PARAGRAPHS.map((text) => ({ text })) };

/** The defaults would hold so short a story whole, in one span that is not yet finished. */
export const SAMPLE_SETTINGS = { method: 'chapters', chapterBuffer: 0, summaryTokens: 55, budget: 300 } as const;
