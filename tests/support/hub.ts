import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { serve } from './loopback';

export interface Faults {
  /** Sends no byte past this offset: it drops the connection there, or with `stall` leaves it open. */
  stopAt?: number;
  stall?: boolean;
  corrupt?: boolean;
  ignoreRange?: boolean;
  status?: number;
}

/** A loopback stand-in for Hugging Face. `files` maps `owner/repo/path` to bytes, or to a file on disk. */
export async function startHub(files: Record<string, string | Buffer>) {
  const shelved = Object.entries(files).map(([name, source]) => {
    const bytes = typeof source === 'string' ? readFileSync(source) : source;
    const [owner, repo, ...path] = name.split('/');
    return {
      repo: `${owner}/${repo}`,
      path: path.join('/'),
      bytes,
      oid: createHash('sha256').update(bytes).digest('hex'),
    };
  });
  const state = { faults: {} as Faults, requests: [] as { path: string; from: number }[] };

  const server = await serve((request, response) => {
    const { faults } = state;
    const path = decodeURIComponent(new URL(request.url ?? '', 'http://hub').pathname);
    const asked = Number(/bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1] ?? 0);
    state.requests.push({ path, from: asked });
    response.setHeader('access-control-allow-origin', '*');
    const listed = shelved.filter(({ repo }) => path === `/api/models/${repo}/tree/main`);
    if (listed.length > 0) {
      const tree = listed.map(({ path, bytes, oid }) => ({ type: 'file', path, size: bytes.length, lfs: { oid } }));
      return void response.end(JSON.stringify(tree));
    }
    const file = shelved.find((other) => path === `/${other.repo}/resolve/main/${other.path}`);
    if (!file || faults.status) return void response.writeHead(faults.status ?? 404).end();
    const from = faults.ignoreRange ? 0 : asked;
    const { length } = file.bytes;
    response.writeHead(from ? 206 : 200, {
      'content-length': length - from,
      ...(from && { 'content-range': `bytes ${from}-${length - 1}/${length}` }),
    });
    const bytes = faults.corrupt ? Buffer.from(file.bytes).fill(7, length - 9) : file.bytes;
    if (faults.stopAt === undefined) return void response.end(bytes.subarray(from));
    response.write(bytes.subarray(from, faults.stopAt));
    if (!faults.stall) response.socket?.end();
  });

  const url = server.origin;
  return Object.assign(state, {
    url,
    /** The model id of one of `files`. */
    idOf: (name: string) => `hub:${url}/${name.replace(/^[^/]+\/[^/]+/, '$&/resolve/main')}`,
    close: server.close,
  });
}
