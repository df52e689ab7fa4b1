import { describe, expect, it } from 'vitest';
import { cleanPassages } from '../../../../lib/story/cleaning';
import { keyPassage } from '../../../../lib/story/passage';
import { cleanedReplies, fromBot, fromWriter } from '../../../support/cleaned';

const TOLD = 'Ilse ties up the barge. "We sleep here," she says.';
const PLAN = 'The user wants a twist.\n\nMaybe Voss sinks the barge.';
const texts = (passages) => passages.map(({ text }) => text);
const once = (text) => cleanedReplies([text])[0].text;
const fourTimes = (reply) => texts(cleanedReplies([1, 2, 3, 4].map(reply)));
const prose = (...paragraphs) => texts(cleanPassages(paragraphs.map((text) => keyPassage({ text }))));

describe('a panel or a header', () => {
  it.each([
    ['a fence', '```\nBram\n---\nHealth: 97%\nInventory: rope, lamp\n```'],
    ['JSON', '```json\n{\n  "hp": 12,\n  "place": "lock"\n}\n```'],
    ['bold labels', '**Location:** The lock\n**Mood:** Wary\n**Thoughts:** "I do not trust him."'],
    ['a list under a title', '### Status\n- HP: 12/20\n- Inventory:\n  - rope\n  - lamp'],
    ['one line', '❤️ HP 12/20 | 🪙 Gold 31 | 📍 The lock'],
    ['brackets', '[Affection: 35/100] [Trust +5]'],
    ['a table down', '| Stat | Value |\n|---|---|\n| Health | 80% |\n| Place | Lock |'],
    ['a table across', '| Time | Location | Weather |\n|:-:|:-:|:-:|\n| Dusk | Lock | Rain |'],
    ['an HTML table', '<table><tr><td>HP</td><td>12/20</td></tr><tr><td>Gold</td><td>31</td></tr></table>'],
    ['XML', '<char_status>\n<mood>wary</mood>\nShe means to rob him.\n</char_status>'],
    ['XML of any name', '<zt>\nHealth: 97%\nPlace: lock\n</zt>'],
    ['a class', '<div class="status-box"><p>She means to rob him.</p></div>'],
    ['details', '<details><summary>📊 Stats</summary>\nAll is well.\n</details>'],
    ['a drawn box', '╔══════════╗\n║ HP: ████░░ ║\n║ MP: ██░░░░ ║\n╚══════════╝'],
    ['a quotation', '> Time: 21:40\n> Place: The lock'],
    ['a header', '[ Friday, 9 May. 9:40 PM | The lock | Rain ]'],
    ['a header in bold', '**Day 3, 21:40 — The lock**'],
    ['a header in code', '`Friday 21:40 · The lock`'],
    ['bare JSON', '{"health": 3, "place": "lock"}'],
    ['tags in brackets', '[STATUS]\nBram is tired and wet.\n[/STATUS]'],
    ['a banner', '=== STATUS ===\nHealth 30\nCoins 4\n=========='],
    ['pictures and numbers', '❤️ 30/100  ⚡ 40/50'],
    ['a skip', '**[Three years later]**'],
    ['Chinese', '【时间：傍晚】【地点：船闸】【好感度：35%】'],
  ])('goes from either end of a single reply: %s', (_, panel) => {
    expect(once(`${panel}\n\n${TOLD}`)).toBe(TOLD);
    expect(once(`${TOLD}\n\n${panel}`)).toBe(TOLD);
  });

  it.each([
    ['labels that we do not know', (n) => `Lieu : écluse ${n}\nVivres : ${n}\nHumeur : inquiète`],
    ['labels with no numbers', (n) => `Ort: Schleuse\nLaune: ${['müde', 'froh'][n % 2]}`],
    ['one label', (n) => `Inner thoughts: *He has ${n} coins, and I want them.*`],
    ['a caption', (n) => `<details><summary>Off screen</summary>Voss digs grave ${n}.</details>`],
    ['an element that we do not know', (n) => `<zed><a1>${n}</a1><b1>Lock</b1></zed>`],
    ['a line on each person', (n) => `\`\`\`\nIlse: wary for ${n} days.\nVoss: plotting at the mill.\n\`\`\``],
    ['options behind dashes', (n) => `- Bram kills Ilse.\n- Bram sleeps ${n} hours.`],
    ['options in brackets', (n) => `[Kill Ilse]\n[Sleep ${n} hours]`],
    ['options in HTML', (n) => `<ol><li>Kill Ilse.</li><li>Sleep ${n} hours.</li></ol>`],
    ['options in a fence', (n) => `\`\`\`\n1. Kill Ilse.\n2. Sleep ${n} hours.\n\`\`\``],
    ['places', (n) => `[ Lock ${n} | Rain ]`],
  ])('is story once, and goes when it comes back: %s', (_, panel) => {
    expect(once(`${TOLD}\n\n${panel(1)}`)).not.toBe(TOLD);
    expect(fourTimes((n) => `${TOLD}\n\n${panel(n)}`)).toEqual(Array(4).fill(TOLD));
  });

  it('takes the rules that set it off, and leaves a chapter break and a heading', () => {
    expect(once(`---\nHP: 3/9\n---\n${TOLD}`)).toBe(TOLD);
    expect(once(`${TOLD}\n\n---\nHP: 3/9`)).toBe(TOLD);
    expect(once(`${TOLD}\n\nHP: 3/9\n\n---`)).toBe(`${TOLD}\n\n---`);
    expect(once(`## Chapter 2\nHP: 3/9\n\n${TOLD}`)).toBe(`## Chapter 2\n\n${TOLD}`);
  });
});

describe('what else is not story', () => {
  it.each([
    ['thinking', `<think>\n${PLAN}\n</think>\n${TOLD}`],
    ['thinking that the template opened', `${PLAN}</think>${TOLD}`],
    ['thinking that was cut off', `${TOLD}\n<thinking>${PLAN}`],
    ['a plan', `<planning>${PLAN}</planning>\n<content>${TOLD}</content>`],
    ['a comment', `${TOLD} <!-- ${PLAN} -->`],
    ['HTML', `<style>p > b { color: red }</style><p title="a > b">${TOLD.replace('the', '<b>the</b>')}<br/></p>`],
    ['controls', `${TOLD}<progress value="3"></progress><button onclick="go()">Next</button>`],
    ['hidden text', `${TOLD}<span style="display:none">${PLAN}</span>`],
    ['entities', TOLD.replaceAll('"', '&quot;').replace(' ', '&nbsp;').replace('W', '&#87;')],
    ['an image', `![Voss](voss.png) ${TOLD}`],
    ['choices that are asked for', `${TOLD}\n\n**What do you do?**\n1. Kill Ilse.\n2. Sleep.`],
    ['choices under a heading', `${TOLD}\n\n---\n### Options\n- Kill Ilse\n- Sleep\n\nHP: 3/9`],
    ['choices before the question', `${TOLD}\n\nA) Kill Ilse.\n\nB) Sleep.\n\nWhat will Bram do next?`],
    ['choices on one line', `${TOLD}\n\nChoices: [1] Kill Ilse [2] Sleep`],
    ['choices in XML, cut off', `${TOLD}\n<choices>\n<option>Kill Ilse`],
    ['choices of two lines each', `${TOLD}\n\nWhat next?\n1. **Fight**\n   Kill Ilse.\n2. **Rest**\n   Sleep.`],
    ['choices in a table', `${TOLD}\n\n| # | Choice |\n|---|---|\n| 1 | Kill Ilse. |\n| 2 | Sleep. |`],
    ['thinking in a fence', `\`\`\`thinking\n${PLAN}\n\`\`\`\n${TOLD}`],
    ['thinking folded away', `<details><summary>Thought for 3 seconds</summary>${PLAN}</details>\n${TOLD}`],
    ['a gauge within a line', `${TOLD} [Affection +3]`],
    ['an offer', `${TOLD}\n\n(Let me know if Voss should sink it!)`],
    ['OOC in brackets', `${TOLD} [OOC: shall Voss (the miller) sink it?]`],
    ['OOC with a smile', `(ooc: fun :) shall Voss sink it?)\n${TOLD}`],
    ['OOC on a line', `**OOC:** Shall Voss sink it?\n\n${TOLD}`],
    ['OOC after its label', `${TOLD}\n(OOC) Shall Voss sink it?`],
    ['double brackets', `((brb, dinner)) ${TOLD}`],
    ['slashes', `${TOLD}\n// sorry for the wait`],
    ["an author's note", `${TOLD}\n\n*(Author's note: Voss dies next.)*`],
  ])('%s', (_, text) => expect(once(text)).toBe(TOLD));

  it('a numbered list that ends reply after reply', () => {
    expect(fourTimes((n) => `${TOLD}\n\n1. Kill Ilse.\n2. Sleep ${n} hours.`)).toEqual(Array(4).fill(TOLD));
  });

  it('in prose, a block across paragraphs', () => {
    expect(prose('Dawn.', '<think>', 'A twist.', 'No.</think> Noon.', 'Dusk.')).toEqual([
      'Dawn.',
      '',
      '',
      'Noon.',
      'Dusk.',
    ]);
    expect(prose('Dawn.', 'Ilse: A twist.', 'No.', '</think>', 'Dusk.')).toEqual(['Dawn.', '', '', '', 'Dusk.']);
    expect(prose('```', 'HP: 3/9', 'Place: lock', '```', 'Dusk.')).toEqual(['', '', '', '', 'Dusk.']);
    expect(prose('Dawn.', 'What do you do?', '1. Kill Ilse.', '2. Sleep.', 'Dusk.')).toEqual([
      'Dawn.',
      '',
      '',
      '',
      'Dusk.',
    ]);
    expect(prose('<think>Cut off.', 'Noon.', '<think>No.</think>Dusk.')).toEqual(['', 'Noon.', 'Dusk.']);
  });
});

describe('story stays, even when every reply has it', () => {
  it.each([
    ['a letter in a fence', '```\nDate: 9 May\nPlace: The mill\n\nDear Bram,\nCome at once. Voss is dead.\n```'],
    ['a mail in a fence', '```\nFrom: Voss\nTo: Bram\nDate: 9 May\nTime: 21:40\n```'],
    ['speech in angle brackets', '<I am in your mind.>\n<a voice came from the well.> <Run>'],
    ['signs', 'Ilse wrote <USER> and 3 < 4 & R&D &c. on the wall.'],
    ['a script', 'Voss: Give me the key.\nIlse: Never!\nOdo: *sighs* Here we go.'],
    ['a chat', 'voss: where r u\nodo: at the lock\nvoss: omw'],
    ['a chat with times', '[21:40] Voss: at the lock\n[21:41] Odo: coming'],
    ['verse', 'The river runs\nThe mill stands still\nOn Monday morning\nBy the hill'],
    ['speech behind dashes', '- Où est la clef ?\n- Je ne sais pas.'],
    ['a list inside narration', 'She counts what is left:\n\n1. A rope.\n2. Two loaves.\n\nIt will not last.'],
    ['a question and an answer', '"What do you do?"\n\n"I mend locks."'],
    ['a sentence with a colon', 'There was one rule: nobody left after 9:30.'],
    ['a sentence that starts like a label', 'Love: what a stupid word.'],
    ['a slip of character', 'That was out of character: she never drank.'],
    ['a whisper in double brackets', '((Help me,)) the ghost whispers.'],
    ["a game's notices", '[You have gained a skill]\n[Voss has died]'],
    ['odds', 'Her odds were 50/50'],
    ['a skip that is told', '*Three weeks later*'],
  ])('%s', (_, text) => {
    for (const reply of [`${text}\n\n${TOLD}`, `${TOLD}\n\n${text}`]) {
      expect(fourTimes(() => reply)).toEqual(Array(4).fill(reply));
    }
    const paragraphs = text.split(/\n+/);
    expect(prose(...paragraphs)).toEqual(paragraphs);
  });

  it.each([
    'The poster reads:\n\nDate: 9 May\nTime: 8 pm\nPlace: The mill',
    `${TOLD}\n\nName: Voss\nAge: 52\nStatus: Deceased\n\nShe shuts the file.`,
    'The note lists three rules:\n1. Trust nobody.\n2. Burn this.',
  ])('and once, %j', (text) => expect(once(text)).toBe(text));
});

it('a reply that is all in elements that we do not know stays, without its panel', () => {
  const reply = (n) => `<zed>${TOLD}\n<status>Mood ${n}</status></zed>`;
  expect(fourTimes(reply)).toEqual(Array(4).fill(TOLD));
});

describe('names', () => {
  it('stand in for {{user}} and {{char}}, even in a greeting, and no other macro runs', () => {
    const chat = [fromBot('{{char}} waves to {{User}}. {{roll:d6}}'), fromWriter('{{user}} waves to {{char}}.')];
    expect(texts(cleanPassages(chat))).toEqual(['Ilse waves to Bram. {{roll:d6}}', 'Bram waves to Ilse.']);
  });
});
