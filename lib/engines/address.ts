import { InputError } from '../errors';

/** Whether an address is on the writer's own machine, where text may go without consent. */
export function isOnThisMachine(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** The base of an OpenAI API, from an address as people type or paste it. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  const full = text.includes('://') ? text : `http://${text}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  // Chromium takes a space in a host's name, where other parsers refuse it.
  if (!url || /\s/.test(text) || !/^https?:$/.test(url.protocol)) {
    throw new InputError('server.badAddress');
  }
  // An address is shown, exported and backed up, so it must hold no secret.
  if (url.username || url.password || url.search) {
    throw new InputError('server.secretInAddress');
  }
  if (full !== text && !isOnThisMachine(full) && !url.port && !/^[\d.]+$/.test(url.hostname)) url.protocol = 'https:';
  const path = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|models)$/, '');
  return url.origin + (path || '/v1');
}
