import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../lib/errors';

/** Turns the system's refusal into a line for the writer, and lets any other error through. */
export function explained<T>(doing: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? new InputError(`Cannot ${doing}: ${cause}.`) : error;
  }
}

export function readBytes(path: string, checkSize: (bytes: number) => void): Uint8Array {
  return explained(`read ${path}`, () => {
    const facts = statSync(path);
    if (facts.isDirectory()) throw new InputError(`${path} is a folder, not a file.`);
    if (facts.isCharacterDevice() && path !== '/dev/stdin') throw new InputError(`${path} is a device, not a file.`);
    checkSize(facts.size);
    return readFileSync(path);
  });
}
