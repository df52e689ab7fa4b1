import { withTexts } from './memories';

const CAPACITY = { promptTokens: 4000, storyTokens: 3000 };

/** A page's side of the protocol, given a way to post messages and to get the answer to an ask. */
export function wirePage(say, answerTo) {
  let shown = [];
  let asks = 0;
  return {
    say,
    /** As after the port has closed. */
    forgetCopy() {
      shown = [];
    },
    async show(id, passages, heading = {}) {
      let at = 0;
      while (at < shown.length && shown[at] === passages[at]) at++;
      const splices = [{ type: 'splice', at, remove: shown.length - at, insert: [] }];
      for (; at < passages.length; at += 1000) {
        splices.push({ type: 'splice', at, remove: 0, insert: passages.slice(at, at + 1000) });
      }
      shown = passages;
      const story = { type: 'story', id, title: id ?? 'Untitled', capacity: CAPACITY, delivery: 'ask', ...heading };
      await say(...splices, { ...story, length: passages.length });
    },
    /** What the next turn is handed. */
    async send(query?) {
      const ask = ++asks;
      await say({ type: 'ask', ask, query });
      const { prepared } = await answerTo(ask);
      return prepared && { ...prepared, memory: withTexts(prepared.memory) };
    },
  };
}
