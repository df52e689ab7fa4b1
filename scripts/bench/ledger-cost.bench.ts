/** What the ledger costs in tokens over a long role-play, played turn by turn. The model is a stand-in. */
import { tokensOf } from '../../lib/memory/tree';
import { keyPassage, turnStarts } from '../../lib/story/passage';
import { readContinuity } from '../eval/continuity/data';
import { remember, runJobs } from '../eval/erstwhile';
import type { Row } from '.';
import { CountingModel, total } from './counting-model';

const SETTINGS = { budget: 1200, window: 2400, recallByMeaning: false };
/** As SillyTavern's own summary is rewritten. */
const ROLLING_MESSAGES = 10;

export default async function ledgerCost({ data }: { data: string }): Promise<Row[]> {
  const [longest] = readContinuity(data).stories.sort((a, b) => b.items.length - a.items.length);
  const passages = longest?.file.passages.map(keyPassage) ?? [];
  const model = new CountingModel();
  const { story } = await remember(passages.slice(0, 1), SETTINGS, model);
  for (const end of [...turnStarts(passages).slice(1), passages.length]) {
    story.dispatch({ type: 'shown', title: '', passages: passages.slice(0, end) });
    await runJobs(story, model);
  }
  const [read, written] = [total(model.calls, 'read'), total(model.calls, 'written')];
  const rolling = Math.floor(passages.length / ROLLING_MESSAGES) * SETTINGS.budget;
  const tokens = tokensOf(passages);
  return [
    { what: 'Played', figure: `${passages.length} messages, ${tokens} tokens, ${model.calls.length} calls` },
    { what: 'Read for each story token', figure: (read / tokens).toFixed(2), target: 'at most 2.0' },
    { what: 'Written for each story token', figure: (written / tokens).toFixed(2), target: 'at most 0.35' },
    {
      what: 'Written, over a rolling summary that fills its budget',
      figure: (written / rolling).toFixed(2),
      target: 'at most 0.5',
    },
  ];
}
