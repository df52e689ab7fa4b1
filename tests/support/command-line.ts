import { spawn } from 'node:child_process';

/** Starts the command line. `ended` gives its status, its output, and that output parsed if it is JSON. */
export function startMemory(args, env = {}) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'scripts/memory.ts', ...args], {
    env: { ...process.env, ...env },
  });
  const read = async (stream) => Buffer.concat(await stream.toArray()).toString();
  const closed = new Promise((resolve) => child.on('close', resolve));
  const ended = Promise.all([read(child.stdout), read(child.stderr), closed]).then(([stdout, stderr, status]) => ({
    status,
    stdout,
    stderr,
    ...(status === 0 && args.includes('--json') && JSON.parse(stdout)),
  }));
  return { child, ended };
}

export const memory = (...args) => startMemory(args).ended;

export const sets = (settings) => Object.entries(settings).flatMap(([name, value]) => ['--set', `${name}=${value}`]);
