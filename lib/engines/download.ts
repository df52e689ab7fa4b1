import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../errors';
import { addPiece, dropFile, type ModelFile, modelFiles, type StoredModel, sizeOf, storedFile } from './model-files';

const PIECE_BYTES = 16 * 2 ** 20;
/** Progress shows what is safely stored, so a slow download stores smaller pieces. */
const PIECE_MS = 1000;
const STALL_MS = 60_000;

/** Chrome and Firefox name a full disk differently, and Dexie wraps both. */
export const isDiskFull = (error: unknown): boolean => /quota|NoDeviceSpace|no.space|IOError/i.test(String(error));

interface Transfer {
  id: string;
  signal: AbortSignal;
  onProgress(): void;
}

async function* chunksOf(stream: ReadableStream<Uint8Array<ArrayBuffer>>) {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

/** What the hub sends from `offset` on. A connection that fails or stalls just ends. */
async function* receive({ url }: ModelFile, offset: number, signal: AbortSignal) {
  const ended = new AbortController();
  let stall = setTimeout(() => ended.abort(), STALL_MS);
  try {
    const response = await fetch(url, {
      headers: offset ? { range: `bytes=${offset}-` } : {},
      cache: 'no-store',
      credentials: 'omit',
      signal: AbortSignal.any([signal, ended.signal]),
    });
    if (!response.ok || !response.body) {
      const { status } = response;
      const code = [401, 403].includes(status) ? 'download.needsLogin' : 'download.refused';
      throw new InputError(code, { host: new URL(url).host, status });
    }
    let unwanted = response.status === 206 ? 0 : offset;
    for await (const chunk of chunksOf(response.body)) {
      clearTimeout(stall);
      stall = setTimeout(() => ended.abort(), STALL_MS);
      if (chunk.length > unwanted) yield chunk.subarray(unwanted);
      unwanted = Math.max(0, unwanted - chunk.length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
  } finally {
    clearTimeout(stall);
    ended.abort();
  }
}

async function downloadFile(file: ModelFile, { id, signal, onProgress }: Transfer): Promise<void> {
  const digest = sha256.create();
  const kept = await storedFile(id, file.url);
  for await (const chunk of chunksOf(kept.stream())) {
    signal.throwIfAborted();
    digest.update(chunk);
  }
  let stored = kept.size;
  let received = stored;
  let waiting: Uint8Array<ArrayBuffer>[] = [];
  let storedAt = Date.now();

  async function store() {
    if (received === stored) return;
    await addPiece({ id, url: file.url, offset: stored, blob: new Blob(waiting) });
    [stored, waiting, storedAt] = [received, [], Date.now()];
    onProgress();
  }

  // A connection that brought something is worth another try; one that brought nothing is not.
  while (received < file.bytes) {
    const before = received;
    for await (const chunk of receive(file, received, signal)) {
      digest.update(chunk);
      waiting.push(chunk);
      received += chunk.length;
      if (received > file.bytes) break;
      if (received - stored >= PIECE_BYTES || Date.now() - storedAt >= PIECE_MS) await store();
    }
    await store();
    signal.throwIfAborted();
    if (received === before) throw new InputError('download.cutOff');
  }
  if (received > file.bytes || (file.sha256 && bytesToHex(digest.digest()) !== file.sha256)) {
    await dropFile(id, file.url);
    throw new InputError('download.damaged');
  }
}

/** Fetches what a shelved model still lacks. It ends with the model ready, or paused with the reason. */
export async function download(transfer: Transfer): Promise<void> {
  const { id, signal } = transfer;
  const model = await modelFiles.models.get(id);
  if (model?.state !== 'downloading') return;
  try {
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    if (quota - usage < sizeOf(model.files) - model.received) throw new InputError('download.noRoom');
    for (const file of model.files) await downloadFile(file, transfer);
    await modelFiles.models.update(id, { state: 'ready' });
  } catch (error) {
    await modelFiles.models.update(id, { state: 'paused', problem: signal.aborted ? undefined : explain(error) });
  }
}

function explain(error: unknown): StoredModel['problem'] {
  if (error instanceof InputError) return { code: error.code, params: error.params };
  return { code: isDiskFull(error) ? 'download.noRoom' : 'download.notSaved', params: { reason: String(error) } };
}
