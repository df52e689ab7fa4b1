import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { serve } from './loopback';

interface Faults {
  /** Sends no byte past this offset: it drops the connection there, or with `stall` leaves it open. */
  stopAt?: number;
  stall?: boolean;
  corrupt?: boolean;
  ignoreRange?: boolean;
  status?: number;
}

function read(source: string | Buffer, start: number, end: number): Readable {
  if (start >= end) return Readable.from([]);
  return typeof source === 'string'
    ? createReadStream(source, { start, end: end - 1 })
    : Readable.from([source.subarray(start, end)]);
}

/** A loopback stand-in for Hugging Face. `files` maps `owner/repo/path` to bytes, or to a file on disk. */
export async function startHuggingFace(files: Record<string, string | Buffer>) {
  const shelved = await Promise.all(
    Object.entries(files).map(async ([name, source]) => {
      const [owner, repo, ...path] = name.split('/');
      const size = typeof source === 'string' ? statSync(source).size : source.length;
      const digest = createHash('sha256');
      for await (const piece of read(source, 0, size)) digest.update(piece);
      return { repo: `${owner}/${repo}`, path: path.join('/'), source, size, oid: digest.digest('hex') };
    }),
  );
  const state = { faults: {} as Faults, requests: [] as { path: string; from: number }[] };

  const server = await serve((request, response) => {
    const { faults } = state;
    const path = decodeURIComponent(new URL(request.url ?? '', 'http://hub').pathname);
    const asked = Number(/bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1] ?? 0);
    state.requests.push({ path, from: asked });
    response.setHeader('access-control-allow-origin', '*');
    const listed = shelved.filter(({ repo }) => path === `/api/models/${repo}/tree/main`);
    if (listed.length > 0) {
      const tree = listed.map(({ path, size, oid }) => ({ type: 'file', path, size, lfs: { oid } }));
      return void response.end(JSON.stringify(tree));
    }
    const file = shelved.find((other) => path === `/${other.repo}/resolve/main/${other.path}`);
    if (!file || faults.status) return void response.writeHead(faults.status ?? 404).end();
    const from = faults.ignoreRange ? 0 : asked;
    const length = file.size;
    response.writeHead(from ? 206 : 200, {
      'content-length': length - from,
      ...(from && { 'content-range': `bytes ${from}-${length - 1}/${length}` }),
    });
    response.flushHeaders();
    const ending = Buffer.from(faults.corrupt ? 'spoilt' : '');
    const body = read(file.source, from, faults.stopAt ?? length - ending.length);
    body.pipe(response, { end: false });
    response.once('close', () => body.destroy());
    body.once('end', () => {
      if (faults.stopAt === undefined) response.end(ending);
      else if (!faults.stall) response.socket?.end();
    });
  });

  const url = server.origin;
  return Object.assign(state, {
    url,
    /** The model id of one of `files`. */
    idOf: (name: string) => `hub:${url}/${name.replace(/^[^/]+\/[^/]+/, '$&/resolve/main')}`,
    close: server.close,
  });
}
