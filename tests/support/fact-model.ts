import { sentencesFrom } from './mock-model';

/** Sentences that change how something stands, and the fact that each leaves. */
const CHANGES: [RegExp, string][] = [
  [/^(?:The )?(\w+) passed to (\w+)(.*)\.$/, '$1 (thing): is with $2$3'],
  [/^(\w+) (?:was|lay) (alive|dead)(.*)\.$/, '$1 (person): is $2$3'],
  [/^(\w+) moved to (\w+)(.*)\.$/, '$1 (person): lives in $2$3'],
  [/^(\w+) promised (.*)\.$/, '$1 (promise): promised $2'],
];
/** Two facts of one subject that begin alike cannot both be true. */
const STATE = /^(?:now )?(is with|is|lives in) /;

const quoted = (prompt: string, tag: string) => new RegExp(`<${tag}>\\n([^]*?)\\n</${tag}>`).exec(prompt)?.[1] ?? '';

function factsIn(prompt: string, details: number): string[] {
  const story = quoted(prompt, 'story').replace(/^[^:\n.]{1,30}: /gm, '');
  const sentences = (story.match(/[^.!?\n]+[.!?]/g) ?? []).map((sentence) => sentence.trim());
  const changes = sentences.flatMap((sentence) => {
    const [pattern, fact = ''] = CHANGES.find(([each]) => each.test(sentence)) ?? [];
    return pattern ? sentence.replace(pattern, fact) : [];
  });
  const plain = sentences.filter((each) => /^[A-Z][a-z]{2,} [^"*]{20,110}$/.test(each) && !/ passed to /.test(each));
  const spread = plain.filter((_, at) => at % Math.ceil(plain.length / details) === 0).slice(0, details);
  // Only how things stand at the end of the text.
  const last = new Map(changes.map((fact) => [fact.replace(/: (is with|is|lives in) .*/, ': $1'), fact]));
  return [...last.values(), ...spread.map((sentence) => sentence.replace(/^(\w+) /, '$1 (person): '))];
}

function linesIn(prompt: string) {
  return [...quoted(prompt, 'facts').matchAll(/^(\+?)(?:(\d+)\. )?(.+?)(?: \(\w+\))?: (.*)$/gm)].map(
    ([, isNew, number, subject = '', statement = '']) => ({ isNew, number, subject, statement }),
  );
}

/** Moves are joined into one line, and every other change drops what it replaced. */
function folded(prompt: string): string {
  const states = new Map<string, ReturnType<typeof linesIn>>();
  for (const line of linesIn(prompt)) {
    const state = STATE.exec(line.statement)?.[1];
    if (state) states.set(`${line.subject} ${state}`, [...(states.get(`${line.subject} ${state}`) ?? []), line]);
  }
  const changes = [...states.values()].flatMap((lines) => {
    const [latest, numbers] = [lines.at(-1), lines.map(({ number }) => number)];
    if (!latest || lines.length < 2 || !lines.some(({ isNew }) => isNew)) return [];
    return latest.statement.includes('lives in')
      ? `JOIN ${numbers.join(' ')}: ${latest.subject}: now ${latest.statement.replace(/^now /, '')}`
      : `DROP ${numbers.slice(0, -1).join(' ')} BY ${latest.number}`;
  });
  return changes.join('\n') || 'NONE';
}

function digested(prompt: string): string {
  const newest = linesIn(prompt).reverse();
  const isState = ({ statement }: { statement: string }) => STATE.test(statement);
  const rows = new Map<string, string[]>();
  let words = Number(/about (\d+) words/.exec(prompt)?.[1]);
  for (const { subject, statement } of [...newest.filter(isState), ...newest.filter((line) => !isState(line))]) {
    if (words <= 0) break;
    words -= statement.split(' ').length;
    rows.set(subject, [...(rows.get(subject) ?? []), statement]);
  }
  return [...rows].map(([subject, phrases]) => `${subject}: ${phrases.join('; ')}`).join('\n');
}

/**
 * Answers for a mock model that also writes facts, folds and digests. It understands the sentences in `CHANGES`, and
 * takes `details` others from each span as facts that never change.
 */
export function keepsFacts(details = 3): (prompt: string) => string {
  return (prompt) => {
    if (prompt.startsWith('<facts>')) return prompt.includes('"DROP a') ? folded(prompt) : digested(prompt);
    if (prompt.includes('Give only the facts')) return factsIn(prompt, details).join('\n');
    const summary = sentencesFrom(prompt);
    return prompt.includes('says FACTS') ? [summary, 'FACTS', ...factsIn(prompt, details)].join('\n') : summary;
  };
}
