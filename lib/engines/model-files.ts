import Dexie, { type Table } from 'dexie';
import { CodedError } from '../errors';
import type { EngineFault } from './engine';
import type { ProviderId } from './providers';
import type { Place } from './server';
import type { DownloadState, Speed } from './view';

export interface ModelFile {
  url: string;
  bytes: number;
  /** The hub gives one for large files only. */
  sha256?: string;
}

export interface StoredModel {
  id: string;
  files: ModelFile[];
  received: number;
  state: Exclude<DownloadState, 'absent'>;
  /** Why the download stopped. The first release kept it as a sentence. */
  problem?: Pick<CodedError, 'code' | 'params'> | string;
}

/** Files are kept in pieces, each saved with the count of bytes received, so a download can stop anywhere. */
interface Piece {
  id: string;
  url: string;
  offset: number;
  blob: Blob;
}

export interface StoredServer {
  url: string;
  key?: string;
  provider?: ProviderId;
  models: string[];
  /** By model, where it is known to run. */
  places?: Record<string, Place>;
  contextTokens?: number;
  free?: boolean;
}

export interface Fitness {
  speed: Speed;
  contextTokens: number;
}

/** How one way of running a model did on this device. */
export type Trial = { key: string; id: string; at: number } & (
  | Fitness
  | { problem: { fault: EngineFault; message: string } }
);

/** Models and servers, apart from the stories: no backup holds them, and no content script can open them. */
export const modelFiles = new Dexie('erstwhile-models') as Dexie & {
  models: Table<StoredModel, string>;
  pieces: Table<Piece, [string, string, number]>;
  servers: Table<StoredServer, string>;
  trials: Table<Trial, string>;
};
modelFiles.version(1).stores({ models: 'id', pieces: '[id+url+offset], id', servers: 'url', trials: 'key, id' });

export function problemOf({ problem }: StoredModel): CodedError | undefined {
  if (!problem) return undefined;
  return typeof problem === 'string'
    ? new CodedError('engine.cause.reported', { words: problem })
    : new CodedError(problem.code, problem.params);
}

export const sizeOf = (files: readonly ModelFile[]): number => files.reduce((sum, file) => sum + file.bytes, 0);

const piecesOf = (id: string, url: string) =>
  modelFiles.pieces.where('[id+url+offset]').between([id, url, 0], [id, url, Infinity]);

/** As much of a file as has arrived. It stays on disk until it is read. */
export async function storedFile(id: string, url: string): Promise<Blob> {
  return new Blob((await piecesOf(id, url).toArray()).map((piece) => piece.blob));
}

function count(id: string, bytes: number) {
  return modelFiles.models.update(id, (model) => {
    model.received += bytes;
  });
}

export async function addPiece(piece: Piece): Promise<void> {
  await modelFiles.transaction('rw', modelFiles.models, modelFiles.pieces, async () => {
    // A model that was deleted meanwhile must leave no piece behind.
    if (await count(piece.id, piece.blob.size)) await modelFiles.pieces.add(piece);
  });
}

export async function dropFile(id: string, url: string): Promise<void> {
  await modelFiles.transaction('rw', modelFiles.models, modelFiles.pieces, async () => {
    await count(id, -(await storedFile(id, url)).size);
    await piecesOf(id, url).delete();
  });
}

export async function dropModel(id: string): Promise<void> {
  await modelFiles.transaction('rw', modelFiles.models, modelFiles.pieces, modelFiles.trials, async () => {
    await Promise.all([
      modelFiles.models.delete(id),
      modelFiles.pieces.where({ id }).delete(),
      modelFiles.trials.where({ id }).delete(),
    ]);
  });
}
