import { homedir } from 'node:os';
import { join } from 'node:path';

/** Real apps and models are large, so they are kept outside the checkout and fetched once. */
export const cachePath = (...parts: string[]) =>
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'erstwhile', ...parts);
