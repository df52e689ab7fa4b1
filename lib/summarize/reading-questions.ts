/**
 * The passages of the reading test. {A} and {B} are two women, and the answer is always {A}.
 * Neither her place in the passage nor how often she is named gives her away.
 */
export const READING_QUESTIONS: readonly { passage: string; question: string }[] = [
  {
    passage:
      '{B} lost her footing and slid over the ledge. A hand closed round her wrist and hauled her back.\n"You weigh more than you look," {A} panted.\n"I owe you my life."',
    question: 'Who saved the other?',
  },
  {
    passage: '{A} slid the key under the cell door and hurried away. A minute later {B} let herself out.',
    question: 'Who brought the key?',
  },
  {
    passage:
      '"Where is it?" {B} turned out every pocket. "I had the ring an hour ago."\n"Perhaps you dropped it." {A} kept her fist shut tight behind her back, the gold biting into her palm.',
    question: 'Who has the ring?',
  },
  {
    passage:
      '"Hold still," said {A}, threading the needle.\n{B} bit on the strap and watched the gash in her own arm close, stitch by stitch.',
    question: 'Who stitched the wound?',
  },
  {
    passage:
      '{B}: Can you lend me fifty?\n{A}: Not again.\n{B}: Please. Until Friday.\n{A}: Fine. Here.\n{B}: You will have it back, I swear.',
    question: 'Who is owed money?',
  },
  {
    passage:
      '{A}: I passed!\n{B}: I knew you would. I have to sit it again in June.\n{A}: I can lend you my notes.\n{B}: Please do.',
    question: 'Who passed the exam?',
  },
  {
    passage:
      '"Come with me, {B}."\n"I can\'t leave the farm."\n"Then this is goodbye."\nThe train pulled out, and {B} walked home alone. {A} did not wave.',
    question: 'Who left on the train?',
  },
  {
    passage:
      '{A} laid down four kings. {B} stared at them, swore, and pushed the whole heap of coins across the table.',
    question: 'Who won the game?',
  },
  {
    passage:
      '{B} had sworn that she would be the one to kill the duke. But when she reached his chamber he was already dead, and {A} was wiping a blade on the curtain.',
    question: 'Who killed the duke?',
  },
  {
    passage:
      '{A} had taught the violin for thirty years, but never to anyone like {B}. "Again," she said, and {B} lifted her bow.',
    question: 'Who is the teacher?',
  },
  {
    passage:
      '{A} dreamed that {B} was crowned queen, and woke with a start. It was only a dream. The crown lay by her own pillow, where it had lain since her coronation, and {B} was bringing in her breakfast.',
    question: 'Who is the queen?',
  },
  {
    passage:
      '{A} lay shivering under three blankets. {B} brought her broth, felt her forehead, and sent for the doctor.',
    question: 'Who is ill?',
  },
  {
    passage:
      '"It was {B} who set the fire," {A} told the guard, and he believed her. Afterwards she scrubbed the lamp oil from her sleeves and threw the matches in the river.',
    question: 'Who really set the fire?',
  },
  {
    passage:
      'Everyone blamed {B} for the broken window, and {B} went to bed without supper. {A}, who had thrown the ball, said nothing.',
    question: 'Who broke the window?',
  },
  {
    passage:
      '{B}: How is the bakery going?\n{A}: Busy! And your clinic?\n{B}: Quiet. I might hire you to cater our open day.\n{A}: Gladly.',
    question: 'Who runs the bakery?',
  },
  {
    passage:
      '{A}: Take the wheel, will you? I have been driving since dawn.\n{B}: I never learned how.\n{A}: Then at least read the map.\n{B}: That I can do.',
    question: 'Who is driving?',
  },
  {
    passage:
      '{B} offered to take the first watch, but {A} would not hear of it, and sent her to lie down by the fire. She was snoring within a minute.',
    question: 'Who kept watch?',
  },
  {
    passage:
      '"Happy birthday," said {B}, and held out a small box. {A} untied the ribbon and found a silver compass. "Do you like it?" {B} asked.',
    question: 'Who received the compass?',
  },
  {
    passage:
      '"You never told me you had a son," said {B}.\n"You never asked."\n"Does he know who you are?"\n{A} looked away. "No."',
    question: 'Who has a son?',
  },
  {
    passage:
      '{A} crouched behind the barrels and held her breath. The lantern came nearer.\n"I know you are down here," {B} called.',
    question: 'Who is hiding?',
  },
  {
    passage:
      '{B} raised the pistol. {A} kicked it from her hand, caught it, and cocked it.\n"Now," she said, "you will do as I say."',
    question: 'Who holds the pistol at the end?',
  },
  {
    passage:
      '{A} counted out twelve crowns, and {B} handed her the reins. "He kicks," {B} warned her, pocketing the coins.',
    question: 'Who bought the horse?',
  },
  {
    passage:
      'The letter was from {B}. "Forgive me," it ran. "I should never have sold your horse." {A} read it twice and put it in the stove.',
    question: 'Whose horse was sold?',
  },
  {
    passage: '"Your orders, Captain?" asked {B}.\n{A} lowered the spyglass. "Bring her about."\n{B} ran to the helm.',
    question: 'Who is the captain?',
  },
];
