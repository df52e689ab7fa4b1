import { InputError } from '../errors';

/** A backup's text, a piece at a time, since decoding a large one at once holds the thread for a second. */
export async function decodeBlob(blob: Blob, name: string): Promise<string> {
  let text = '';
  try {
    for await (const piece of blob.stream().pipeThrough(new TextDecoderStream('utf-8', { fatal: true }))) text += piece;
  } catch (error) {
    throw error instanceof TypeError ? new InputError('file.notUtf8', { name }) : error;
  }
  return text;
}
