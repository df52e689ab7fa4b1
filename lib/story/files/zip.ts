import { type UnzipFileFilter, type Unzipped, unzipSync } from 'fflate';
import { InputError } from '../../errors';
import { checkCount, checkStorySize } from '../limits';
import { decodeText } from './decode';
import { excerpt, parseJson } from './saved';

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

/** Unpacks only what is asked for. Sizes are checked first, and no member can grow past the size that it declares. */
export class Zip {
  readonly #sizes = new Map<string, number>();
  #unpacked = 0;

  constructor(private readonly bytes: Uint8Array) {
    let entries = 0;
    this.#unzip(({ name, size, originalSize }) => {
      checkCount(++entries, 'zipEntries');
      // A name may be listed more than once, and each is then unpacked.
      this.#sizes.set(name, (this.#sizes.get(name) ?? 0) + Math.max(size, originalSize));
      return false;
    });
  }

  has(path: string): boolean {
    return this.#sizes.has(path);
  }

  /** In the order of their numbers. */
  find(pattern: RegExp): string[] {
    const paths = [...this.#sizes.keys()].filter((path) => pattern.test(path));
    return paths.sort(new Intl.Collator('en', { numeric: true }).compare);
  }

  texts(paths: readonly string[]): string[] {
    for (const path of paths) {
      if (!this.has(path)) throw new InputError('file.missingPart', { part: excerpt(path) });
      this.#unpacked += this.#sizes.get(path) ?? 0;
      checkStorySize(this.#unpacked, 'unpacked');
    }
    const wanted = new Set(paths);
    const members = this.#unzip(({ name }) => wanted.has(name));
    return paths.map((path) => decodeText(members[path] ?? new Uint8Array()));
  }

  text(path: string): string {
    return this.texts([path]).join('');
  }

  json(paths: readonly string[]): { part: string; json: unknown }[] {
    return this.texts(paths).map((text, index) => {
      const part = excerpt(paths[index] ?? '');
      return { part, json: parseJson(text, { part }) };
    });
  }

  #unzip(filter: UnzipFileFilter): Unzipped {
    try {
      return unzipSync(this.bytes, { filter });
    } catch (error) {
      throw error instanceof InputError ? error : new InputError('file.badZip');
    }
  }
}
