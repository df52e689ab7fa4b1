import type { CDPSession } from 'playwright-core';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
}

const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline'];

/** Starts a trace. What it returns ends the trace, and gives the time at which each task of the page's thread began. */
async function traceTasks(session: CDPSession): Promise<() => Promise<number[]>> {
  const events: TraceEvent[] = [];
  const collect = ({ value }: { value: object[] }) => {
    for (const event of value as TraceEvent[]) {
      if (event.name === 'RunTask' || event.name === 'TimeStamp') events.push(event);
    }
  };
  session.on('Tracing.dataCollected', collect);
  await session.send('Tracing.start', { traceConfig: { includedCategories: CATEGORIES } });
  return async () => {
    await session.send('Runtime.evaluate', { expression: 'console.timeStamp("this thread")' });
    const complete = new Promise((resolve) => session.once('Tracing.tracingComplete', resolve));
    await session.send('Tracing.end');
    await complete;
    session.off('Tracing.dataCollected', collect);
    const stamp = events.findLast(({ name }) => name === 'TimeStamp');
    const own = events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === stamp?.pid && tid === stamp.tid);
    return own.map(({ ts }) => ts).sort((a, b) => a - b);
  };
}

/** The longest, in milliseconds, that a script of ours runs unbroken within one task of the page. */
export async function longestTask(session: CDPSession, work: () => Promise<unknown>): Promise<number> {
  const endTrace = await traceTasks(session);
  await session.send('Profiler.start');
  await work();
  const { nodes, startTime, samples = [], timeDeltas = [] } = (await session.send('Profiler.stop')).profile;
  const starts = await endTrace();

  const ours = new Set<number>();
  for (const { id, callFrame, children = [] } of nodes) {
    if (callFrame.url.startsWith('chrome-extension:')) ours.add(id);
    if (ours.has(id)) for (const child of children) ours.add(child);
  }
  const collecting = nodes.find(({ callFrame }) => callFrame.functionName === '(garbage collector)')?.id;
  let [now, next, run, longest] = [startTime, 0, 0, 0];
  for (const [i, id] of samples.entries()) {
    let since = now;
    now += timeDeltas[i] ?? 0;
    for (; (starts[next] ?? Infinity) <= now; next++) [since, run] = [starts[next] ?? now, 0];
    run = ours.has(id) || (run > 0 && id === collecting) ? run + (now - since) / 1000 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}
