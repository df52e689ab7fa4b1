import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { WebSocketServer } from 'ws';

/** A page that runs one script of a stand-in's. */
export function pageOf(script: URL, body = '<div id="app"></div>'): string {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(script)],
    bundle: true,
    minify: true,
    write: false,
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  const code = outputFiles[0].text.replaceAll('</script', '<\\/script');
  return `<!doctype html><html lang="en"><meta charset="utf-8"><body>${body}<script>${code}</script>`;
}

/** Calls a method of the `standIn` that such a page has, in Playwright or Puppeteer. */
export const call = (page, method: string, ...args) =>
  page.evaluate(([method, args]) => window.standIn[method](...args), [method, args]);

/** Makes several such calls with no pause between them, so that no timer or message can run. Returns the last answer. */
export const callAtOnce = (page, ...calls: [string, ...unknown[]][]) =>
  page.evaluate(async (calls) => {
    let answer: unknown;
    for (const [method, ...args] of calls) answer = await window.standIn[method](...args);
    return answer;
  }, calls);

/**
 * Serves stand-ins under their sites' real names, from loopback. A browser started with these options sends every
 * secure request here, whatever its host, so none can reach a real site.
 * A stand-in has `hosts`, and `answer(request)`, which returns HTML, JSON or `{status}`.
 */
export async function serveHosted(...standIns) {
  const make = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stand-in -keyout -';
  const pem = execFileSync('openssl', make.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] });
  const at = ({ headers }) => standIns.find(({ hosts }) => hosts.test(headers.host));
  /** The host of every request that carried a token. */
  const tokensSentTo = new Set();

  const server = createServer({ key: pem, cert: pem }, async (request, response) => {
    const { method, headers } = request;
    if (headers.authorization) tokensSentTo.add(headers.host);
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', 'authorization, content-type');
    response.setHeader('access-control-max-age', '600');
    if (method === 'OPTIONS') return response.end();
    const url = new URL(request.url, `https://${headers.host}`);
    const body = await json(request).catch(() => undefined);
    const answer = (await at(request)?.answer({ url, method, headers, body })) ?? { status: 404 };
    const text = typeof answer === 'string';
    const type = text ? (answer.startsWith('data:') ? 'text/event-stream' : 'text/html') : 'application/json';
    response.writeHead(answer.status ?? 200, { 'content-type': `${type}; charset=utf-8` });
    response.end(text ? answer : JSON.stringify(answer));
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket, request) => at(request)?.connect?.(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    tokensSentTo,
    chromium: {
      args: [
        `--host-resolver-rules=MAP *:443 127.0.0.1:${port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
        '--no-proxy-server',
        '--ignore-certificate-errors',
      ],
    },
    firefox: { prefs: { 'network.socket.forcePort': `443=${port}` }, acceptInsecureCerts: true },
    close() {
      for (const socket of sockets.clients) socket.terminate();
      return new Promise((resolve) => server.close(resolve).closeAllConnections());
    },
  };
}
