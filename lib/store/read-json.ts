import { getManyValues, none } from 'stream-chain/core';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser } from 'stream-json/core/parser.js';
import { mapInSlices } from '../platform/time-slices';

const PIECE_BYTES = 2 ** 17;

/** Parses a large file a piece at a time, so that sends are answered meanwhile. Bad UTF-8 throws a `TypeError`. */
export async function readJson(blob: Blob): Promise<unknown> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const parse = jsonParser({ streamValues: false });
  const assembler = new Assembler();
  function feed(text: string | typeof none): void {
    const tokens = parse(text as string);
    if (tokens !== none) for (const token of getManyValues(tokens)) assembler.consume(token);
  }
  for (let at = 0; at < blob.size; at += PIECE_BYTES) {
    const bytes = await blob.slice(at, at + PIECE_BYTES).arrayBuffer();
    await mapInSlices([decoder.decode(bytes, { stream: at + PIECE_BYTES < blob.size })], feed);
  }
  feed(none);
  return assembler.current;
}
