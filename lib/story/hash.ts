import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const encoder = new TextEncoder();

/** An 80-bit content key. Stored data depends on it, so it never changes. */
export function hash(...parts: readonly string[]): string {
  return bytesToHex(sha256(encoder.encode(parts.join('\0'))).subarray(0, 10));
}
