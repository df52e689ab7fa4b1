import { describe, expect, it } from 'vitest';
import { latestTurn } from '../../../lib/memory/turns';
import { cleanPassages } from '../../../lib/story/cleaning';
import { keyOf } from '../../../lib/story/passage';
import { quote, statementsOf } from '../../../lib/story/statements';
import { draftSpan } from '../../../lib/summarize/draft';
import { joinLines } from '../../../lib/summarize/task';
import { cleanedReplies, fromBot, fromWriter } from '../../support/cleaned';
import { summarised } from '../../support/scripted-engine';

const quoted = (passage, words) =>
  quote(
    passage,
    statementsOf(passage).find(({ text }) => text.includes(words)),
  );
const THREAT = 'I will burn your barge tonight.';
const promptOf = async (passages) => (await summarised(cleanPassages(passages), ['Bram rowed on.'])).prompts[0];

describe("another character's line", () => {
  it.each([
    `"${THREAT}" Voss draws a knife.`,
    `"Listen," Voss hisses. "${THREAT}"`,
    `"Listen," said the miller. "Do not test me. ${THREAT}"`,
    `Voss steps out of the dark. "${THREAT}"`,
    `Ilse backs away as the door opens.\n\nVoss steps in.\n\n"${THREAT}"`,
    `Ilse lowers her lamp. He laughs. "${THREAT}"`,
    `Ilse turns to Voss. He laughs. "${THREAT}"`,
    `Voss grabs Ilse by the arm. "${THREAT}"`,
    `Ilse's brother spits. "${THREAT}"`,
    `The innkeeper leans close and whispers, "Pay up. ${THREAT}"`,
    `Voss growls, "${THREAT}"`,
    `"Stop," Voss says.\n\n"Why?" Ilse asks.\n\n"${THREAT}"`,
    `*Voss draws a knife.* ${THREAT}`,
    `Ilse: Go away.\n**Voss:** Never. ${THREAT}`,
    `I raise my lamp. Voss turns on me. "${THREAT}"`,
    `I raise my lamp. "Listen," he says. "${THREAT}"`,
  ])("is never behind the author's name: %j", async (text) => {
    const message = fromBot(text);
    const credited = /^Ilse: .*burn your barge/m;
    expect(quoted(message, 'burn')).not.toMatch(credited);
    expect(
      draftSpan([message], 500)
        .map((line) => line.text)
        .join('\n'),
    ).not.toMatch(credited);
    const prompt = await promptOf([message]);
    expect(prompt).toContain('burn your barge');
    expect(prompt).not.toMatch(credited);
  });

  it('does not run on from the line before it in a draft', () => {
    const chat = [fromWriter('I bar the door.'), fromBot(`Ilse hides. "Hush."\n\nVoss kicks it in. "${THREAT}"`)];
    const labels = joinLines(draftSpan(chat, 500)).split(THREAT)[0].match(/\w+: /g);
    expect([labels[0], labels.at(-1)]).toEqual(['Bram: ', 'Narrator: ']);
  });

  it.each([`"${THREAT}" She holds out the book.`, `"No," she says. "${THREAT}"`, `She laughs. "${THREAT}"`])(
    'is not given to whoever spoke in the paragraph before: %j',
    (answer) => expect(quoted(fromBot(`"Stop," says Marit.\n\n${answer}`), 'burn')).toBe(`Narrator: "${THREAT}"`),
  );

  it('does not run on from a turn that has no full stop', () =>
    expect(joinLines(draftSpan([fromWriter('I teach Pim to steer'), fromBot(`"${THREAT}"`)], 500))).toBe(
      `Bram: I teach Pim to steer. Ilse: "${THREAT}"`,
    ));

  it('has its own name where the message tags it', () => {
    expect(quoted(fromBot(`"Listen," Voss hisses. "${THREAT}"`), 'burn')).toBe(`Voss: "${THREAT}"`);
    expect(quoted(fromBot(`Voss: Never. ${THREAT}`), 'burn')).toBe(`Voss: ${THREAT}`);
  });
});

describe("the author's own line", () => {
  it.each([
    THREAT,
    `"${THREAT}"`,
    `*I open the door.*\n\n*The rain blows in.*\n\n"${THREAT}"`,
    `*sets down the lamp* ${THREAT}`,
    `She sets down the lamp. "${THREAT}"`,
    `Ilse glares at Voss. "${THREAT}"`,
    `Ilse lowers her lamp and looks at Voss. She smiles. "${THREAT}"`,
    `"Stop," Voss says.\n\n"No," says Ilse. "${THREAT}"`,
    `"Stop," Voss says.\n\nI laugh. "${THREAT}"`,
    `"${THREAT}" Rain drums on the roof.`,
  ])('keeps their name: %j', (text) => expect(quoted(fromBot(text, 'Ilse Maro'), 'burn')).toMatch(/^Ilse Maro: /));

  it("keeps the writer's name after a look at someone else", () => {
    expect(quoted(fromWriter(`*I sit. He looks tired.* "${THREAT}"`), 'burn')).toMatch(/^Bram: /);
  });
});

it('a reply with no speech in it is narration, unless it is in the first person', () => {
  const rescue = 'Pim falls off the roof.\n\nMarit reaches down. She lifts him aboard.\n\n';
  expect(quoted(fromBot(`${rescue}The cap is gone.`), 'lifts')).toBe('Narrator: She lifts him aboard.');
  expect(quoted(fromBot(`${rescue}I saw it all.`), 'lifts')).toBe('Ilse: She lifts him aboard.');
});

describe('a reply that names nobody', () => {
  const PANEL = "\n\n**Health:** 70/100 | **Coin:** 4\n**Ilse's mood:** Asleep";
  const HERS = ['Ilse folds her arms. "No."', '"Cast off," Ilse says. She spits.'];
  const reply = (earlier, pronoun) =>
    cleanedReplies([...earlier, `"She is gone." ${pronoun} hands back the flask. "${THREAT}"${PANEL}`]).at(-1);

  it("is not the card's if the card has gone by the other pronoun", async () => {
    expect(quoted(reply(HERS, 'He'), 'burn')).toBe(`Narrator: "${THREAT}"`);
    expect(await promptOf([reply(HERS, 'He')])).toContain('Narrator (Ilse\'s turn): "She is gone."');
    expect(keyOf(reply(HERS, 'He'))).not.toBe(keyOf(reply([], 'He')));
  });

  it("is not the card's though she is named later, or was once seen with another's hand", () => {
    const text = `He says that she has a sword. "${THREAT}" He waits until Ilse is asleep.`;
    const earlier = [...HERS, 'Ilse takes his hand.', 'Ilse shuts her eyes.'];
    expect(quoted(cleanedReplies([...earlier, text]).at(-1), 'burn')).toMatch(/^Narrator: /);
    expect(quoted(reply(HERS.slice(1), 'He'), 'burn')).toBe(`Narrator: "${THREAT}"`);
  });

  it.each([
    [HERS, 'She'],
    [[], 'He'],
    [['Ilse takes her hand.', 'Ilse strokes her cheek.', 'Ilse nods. He sits.'], 'He'],
  ])("is the card's after %j, with %s", (earlier, pronoun) =>
    expect(quoted(reply(earlier, pronoun), 'burn')).toBe(`Ilse: "${THREAT}"`),
  );
});

describe('the summariser', () => {
  it('is told who is who, and nothing of the kind for prose', async () => {
    const prompt = await promptOf([fromWriter('I row.'), fromBot('I steer. "Halt," Voss shouts at you.')]);
    expect(prompt).toContain('Ilse (narrating): I steer.');
    expect(prompt).toMatch(/writer plays Bram; the AI plays Ilse.*"I" is the name before.*"you" is Bram/);
    expect((await summarised([{ text: 'Bram rowed on.' }], ['Bram rowed on.'])).prompts[0]).not.toContain('plays');
  });

  it('sees a rule, a retcon and a skip in time, marked, and no draft has them', async () => {
    const chat = [
      fromBot('[ 9 May 1871, 9:40 PM | The lock ]\nIlse ties up the barge.'),
      fromWriter('I row on. (OOC: never kill Ilse.)'),
      fromBot('[ 9 May 1871, 11:00 PM | The weir ]\nIlse sleeps. ((Sure! Voss could drown, though.))'),
      fromWriter('[Retcon: the barge was never stolen.]'),
      fromBot('[ 2 June 1874, 8:00 AM | The mill ]\nIlse opens the mill.'),
    ];
    const prompt = await promptOf(chat);
    expect(prompt).toContain("[Out of character, Bram's player: never kill Ilse.]");
    expect(prompt).toContain("[Out of character, Bram's player: Retcon: the barge was never stolen.]");
    expect(prompt.match(/\[Time: .*/g)).toEqual(['[Time: 9 May 1871]', '[Time: 2 June 1874 (before: 9 May 1871)]']);
    expect(prompt).toMatch(/standing rule or a correction .* is a fact/);
    expect(prompt).not.toContain('drown');
    expect(JSON.stringify(draftSpan(cleanPassages(chat), 500))).not.toMatch(/kill|stolen|1874|drown/);
  });
});

it("in a group, every speaker's recall answers the writer's turn", () => {
  const long = (speaker) => fromBot('The river runs on and on. '.repeat(80), speaker);
  const chat = [long('Ilse'), fromWriter('Who has the brass key?'), long('Ilse'), long('Odo'), long('Voss')];
  for (const length of [2, 3, 4, 5]) expect(JSON.stringify(latestTurn(chat.slice(0, length)))).toContain('brass key');
});

it("in a game, recall follows the narrator's newest passage, which the next turn goes on from", () => {
  const game = [
    { text: 'You leave the inn.', by: 'writer' },
    { text: 'The road climbs.', by: 'model' },
    { text: 'Voss bars the way, and asks for the brass key.', by: 'model' },
  ];
  expect(latestTurn(game.slice(0, 2))).toEqual({ query: game[1].text, leadUp: game[0].text });
  expect(latestTurn(game)).toEqual({ query: game[2].text, leadUp: game[1].text });
});
