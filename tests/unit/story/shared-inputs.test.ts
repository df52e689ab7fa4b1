import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { memory } from '../../support/command-line';

const INPUTS = '../shared/data/inputs';
const cases = existsSync(INPUTS)
  ? readFileSync(`${INPUTS}/cases.jsonl`, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  : [];

describe.skipIf(cases.length === 0)('small inputs that must be read rightly', () => {
  it.each(cases)('$file', async ({ file, queries, passages, has, lacks }) => {
    const run = await memory(`${INPUTS}/${file}`, '--json', ...queries.flatMap((query) => ['--query', query]));
    expect(run.status, run.stderr).toBe(0);
    if (passages) expect(run.passages).toBe(passages);
    expect(run.memories).toContainEqual(expect.stringMatching(new RegExp(has)));
    if (lacks) expect(run.memories.join('\n')).not.toMatch(new RegExp(lacks));
  });
});
