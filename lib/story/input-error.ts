/** Something that the writer gave us cannot be used. The message is one line that names the cause. */
export class InputError extends Error {
  override name = 'InputError';
}
