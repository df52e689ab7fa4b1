import { type SpawnOptionsWithoutStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';

export async function serve(handler: RequestListener) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { port, origin: `http://127.0.0.1:${port}`, close };
}

/** Starts a program that serves on the port that it is given, and waits until it answers. */
export async function serveProgram(
  command: string,
  argsFor: (port: number) => string[],
  options: SpawnOptionsWithoutStdio = {},
) {
  const { port, origin, close: release } = await serve(() => {});
  await release();
  const child = spawn(command, argsFor(port), options);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      log = (log + text).slice(-4000);
    });
  }
  const kill = () => child.kill('SIGKILL');
  const ended = new Promise((resolve) => child.once('close', resolve));
  process.once('exit', kill);
  while (!(await fetch(origin).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`${command} did not start:\n${log}`);
    await pause(100);
  }
  async function close() {
    process.off('exit', kill);
    kill();
    await ended;
  }
  return { origin, close };
}

/** Nothing that a real app asks for may leave the machine. */
export const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';
