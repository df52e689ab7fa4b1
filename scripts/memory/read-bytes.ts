import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../lib/errors';

/** Turns the system's refusal into a line for the writer, and lets any other error through. */
export function explained<T>(code: 'command.cannotRead' | 'command.cannotWrite', path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? new InputError(code, { path, cause }) : error;
  }
}

export function readBytes(path: string, checkSize: (bytes: number) => void): Uint8Array<ArrayBuffer> {
  return explained('command.cannotRead', path, () => {
    const facts = statSync(path);
    if (facts.isDirectory()) throw new InputError('command.folder', { path });
    if (facts.isCharacterDevice() && path !== '/dev/stdin') throw new InputError('command.device', { path });
    checkSize(facts.size);
    return readFileSync(path);
  });
}
