import { InputError } from '../errors';
import { hash } from '../story/hash';
import { isDiskFull } from './download';
import { addPiece, dropModel, modelFiles } from './model-files';

const PIECE_BYTES = 64 * 2 ** 20;
const SAMPLE_BYTES = 2 ** 16;

/** Copies a GGUF into the model files, so that it goes on working when the original is moved. */
export async function addFile(file: File, onProgress: () => void): Promise<string> {
  const { name } = file;
  const [head, tail] = await Promise.all([file.slice(0, SAMPLE_BYTES).text(), file.slice(-SAMPLE_BYTES).text()]);
  if (!head.startsWith('GGUF')) throw new InputError('modelFile.notGguf', { name });
  if (/-\d{5}-of-(?!00001)\d{5}\.gguf$/i.test(file.name)) throw new InputError('modelFile.onePart', { name });
  // Another file of the same name must not inherit this one's reading test.
  const id = `file:${hash(String(file.size), head, tail)}/${file.name}`;
  if ((await modelFiles.models.get(id))?.state === 'ready') return id;
  const url = file.name;
  try {
    await dropModel(id);
    await modelFiles.models.add({ id, files: [{ url, bytes: file.size }], received: 0, state: 'paused' });
    onProgress();
    for (let offset = 0; offset < file.size; offset += PIECE_BYTES) {
      const blob = new Blob([await file.slice(offset, offset + PIECE_BYTES).arrayBuffer()]);
      await addPiece({ id, url, offset, blob });
      onProgress();
    }
    await modelFiles.models.update(id, { state: 'ready' });
    return id;
  } catch (error) {
    await dropModel(id);
    throw new InputError(isDiskFull(error) ? 'download.noRoom' : 'modelFile.notCopied', { name });
  }
}
