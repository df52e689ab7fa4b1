import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { mockModel } from '../../support/mock-model';
import { newStory, QUESTION } from '../../support/test-story';

const folder = mkdtempSync(join(tmpdir(), 'erstwhile-eval-'));
afterAll(() => rmSync(folder, { recursive: true }));

const save = (path: string, row: object) => writeFileSync(join(folder, path), JSON.stringify(row));
const { passages, hidingPlace } = newStory(120);
save('metric-words.json', { stop: ['the', 'of', 'had', 'where'], forms: { hidden: 'hid' } });
save('metric-examples.jsonl', { question: 'Who rows?', answers: ['old Odo'], memory: 'Old Odo rows.', recalled: true });
for (const set of ['fairytale-chains', 'fairytaleqa', 'locomo', 'narrativeqa']) {
  mkdirSync(join(folder, set, 'stories'), { recursive: true });
  writeFileSync(join(folder, set, 'stories', 'voyage.txt'), passages.join('\n\n'));
  save(`${set}/stories.jsonl`, { story: 'voyage', summaries: [] });
  save(`${set}/questions.jsonl`, { story: 'voyage', question: QUESTION, answers: [hidingPlace] });
}

const evaluate = (...more: string[]) =>
  promisify(execFile)('npm', ['run', '-s', 'eval', '--', folder, '--trial', 'answers', '--set', 'locomo', ...more]);
const tableOf = ({ stdout }: { stdout: string }) => stdout.split('\n').filter((line) => line.startsWith('|'));

describe('npm run eval', () => {
  it('replays a recorded run with no server, to the same table', async () => {
    const model = await mockModel();
    const recorded = await evaluate('--server', model.url, '--record', join(folder, 'run')).finally(() =>
      model.close(),
    );
    expect(tableOf(recorded)).toContain('| Erstwhile | 100.0 ±0.0 |');
    expect(tableOf(recorded)).toContain('| The end of the story (no memory) | 0.0 ±0.0 |');
    expect(tableOf(await evaluate('--replay', join(folder, 'run')))).toEqual(tableOf(recorded));
  });

  it('fails a replay that lacks replies, and says how many', async () => {
    await expect(evaluate('--replay', join(folder, 'none'))).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^\d+ prompts had no recorded reply/),
    });
  });
});
