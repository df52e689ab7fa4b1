import { InputError } from '../errors';

const MAX_TEXT = 20_000;

/** What the writer typed, trimmed. It is refused if it is empty or too long. */
export function written(text: string): string {
  const trimmed = text.trim();
  if (!trimmed) throw new InputError('mark.empty');
  if (trimmed.length > MAX_TEXT) throw new InputError('mark.tooLong', { limit: MAX_TEXT });
  return trimmed;
}
