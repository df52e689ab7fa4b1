import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { mockModel, sentencesFrom } from '../../support/mock-model';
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
  save(`${set}/stories.jsonl`, { story: 'voyage' });
  save(`${set}/questions.jsonl`, { story: 'voyage', question: QUESTION, answers: [hidingPlace] });
}

mkdirSync(join(folder, 'continuity/voyage'), { recursive: true });
writeFileSync(join(folder, 'continuity/voyage/story.txt'), passages.join('\n\n'));
writeFileSync(join(folder, 'continuity/judge.md'), 'Judge these.');
save('continuity/voyage/key.jsonl', { id: 1, kind: 'kept', turn: QUESTION, must: hidingPlace, trap: 'It is lost.' });

const evaluate = (...more: string[]) => promisify(execFile)('npm', ['run', '-s', 'eval', '--', folder, ...more]);
const tableOf = ({ stdout }: { stdout: string }) => stdout.split('\n').filter((line) => line.startsWith('|'));
const recordings = (name: string) => ['--replies', join(folder, name), '--verdicts', join(folder, `${name}-verdicts`)];

describe('npm run eval', () => {
  it('judges continuity beside a rolling summary, and replays that run with no server', async () => {
    const model = await mockModel({ summarise: (prompt) => sentencesFrom(prompt) || 'They sailed.' });
    // It calls every memory right, which counts only where the quote is really there.
    const judge = await mockModel({
      summarise: () => JSON.stringify({ id: 1, verdict: 'right', quotes: [hidingPlace] }),
    });
    onTestFinished(() => Promise.all([model.close(), judge.close()]));
    const recorded = tableOf(await evaluate('--server', model.url, '--judge-server', judge.url, ...recordings('run')));
    expect(recorded).toContain('| Erstwhile with the model | 1 / 0 of 1 |  |');
    expect(recorded).toContain('| A rolling summary by the model | 0 / 0 of 1 |  |');
    expect(judge.calls.map(({ prompt }) => prompt).join()).not.toMatch(/Erstwhile|rolling/);
    expect(tableOf(await evaluate(...recordings('run')))).toEqual(recorded);
  });

  it('fails a replay that lacks replies, and says how many', async () => {
    await expect(evaluate(...recordings('none'), '--only', 'with the model')).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^\d+ prompts in .* have no reply yet/),
    });
  });

  it('measures answer recall', async () => {
    const table = tableOf(await evaluate('--measure', 'answers', '--set', 'locomo'));
    expect(table).toContain('| Erstwhile | 100.0 ±0.0 |');
    expect(table).toContain('| The end of the story (no memory) | 0.0 ±0.0 |');
  });
});
