import { InputError } from '../errors';
import { hash } from '../story/hash';
import { isDiskFull, NO_ROOM } from './download';
import { addPiece, dropModel, modelFiles } from './model-files';

const PIECE_BYTES = 64 * 2 ** 20;
const SAMPLE_BYTES = 2 ** 16;

/** Copies a GGUF onto the shelf, so that it goes on working when the original is moved. */
export async function addFile(file: File, onProgress: () => void): Promise<string> {
  const [head, tail] = await Promise.all([file.slice(0, SAMPLE_BYTES).text(), file.slice(-SAMPLE_BYTES).text()]);
  if (!head.startsWith('GGUF')) throw new InputError(`${file.name} is not a GGUF model.`);
  if (/-\d{5}-of-(?!00001)\d{5}\.gguf$/i.test(file.name)) {
    throw new InputError(
      `${file.name} is one part of a model. Add a model that is in one file, or name it on Hugging Face.`,
    );
  }
  // Another file of the same name must not inherit this one's reading test.
  const id = `file:${hash(String(file.size), head, tail)}/${file.name}`;
  if ((await modelFiles.models.get(id))?.state === 'ready') return id;
  const url = file.name;
  try {
    await dropModel(id);
    await modelFiles.models.add({ id, files: [{ url, bytes: file.size }], received: 0, state: 'paused' });
    for (let offset = 0; offset < file.size; offset += PIECE_BYTES) {
      const blob = new Blob([await file.slice(offset, offset + PIECE_BYTES).arrayBuffer()]);
      await addPiece({ id, url, offset, blob });
      onProgress();
    }
    await modelFiles.models.update(id, { state: 'ready' });
    return id;
  } catch (error) {
    await dropModel(id);
    throw new InputError(isDiskFull(error) ? NO_ROOM : `${file.name} could not be copied. Try adding it again.`);
  }
}
