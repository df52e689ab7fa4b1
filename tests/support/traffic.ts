import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Chromium's own log of its network, which unlike a page's events takes in workers and hidden pages too. */
export function recordTraffic() {
  const path = join(mkdtempSync(join(tmpdir(), 'erstwhile-traffic-')), 'net-log.json');
  return {
    args: [`--log-net-log=${path}`],
    /** Once the browser has closed: every request that a page or an extension made, with the origin that made it. */
    read(): { by: string; method: string; url: string }[] {
      const events = readFileSync(path, 'utf8').split('\n');
      return events
        .filter((line) => line.includes('"initiator"') && line.includes('"method"'))
        .map((line) => JSON.parse(line.replace(/\]?,?$/, '')).params)
        .filter(({ initiator }) => initiator !== 'not an origin')
        .map(({ initiator, method, url }) => ({ by: initiator, method, url }));
    },
  };
}
