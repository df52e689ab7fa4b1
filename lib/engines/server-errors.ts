import * as v from 'valibot';
import { EngineError } from './engine';

const explained = v.object({ message: v.string() });
const errorSchema = v.union([v.object({ error: v.union([v.string(), explained]) }), explained]);

/** The server's own words for what went wrong, if this JSON holds any. */
export function complaintIn(json: unknown): string | undefined {
  const parsed = v.safeParse(errorSchema, json);
  if (!parsed.success) return undefined;
  const error = 'error' in parsed.output ? parsed.output.error : parsed.output;
  return typeof error === 'string' ? error : error.message;
}

function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms >= 0 ? ms : undefined;
}

/** Turns a refusal into a sentence that names the cause and the next step. */
export function serverError(
  { url, key }: { url: string; key?: string },
  { status, headers }: Pick<Response, 'status' | 'headers'>,
  complaint = '',
): EngineError {
  const server = `The server at ${new URL(url).host}`;
  // Some servers quote the key back, and these messages reach the popup and support reports.
  const detail = (key ? complaint.replaceAll(key, '…') : complaint).replace(/\s+/g, ' ').trim().slice(0, 200);
  const said = detail ? `: “${detail}”` : '';
  const wait = retryAfterMs(headers.get('retry-after'));
  if (status === 401) {
    return new EngineError(
      'unauthorised',
      `${server} ${key ? 'refused the key' : 'needs a key'} (401). Check its API key.`,
    );
  }
  if (status === 403) {
    return new EngineError(
      'forbidden',
      `${server} refused the request (403). If it is Ollama, set OLLAMA_ORIGINS to chrome-extension://*,moz-extension://* and restart it; otherwise check what the key may do.`,
    );
  }
  if (status === 429) {
    return new EngineError(
      'rate-limited',
      `${server} has had too many requests (429). Wait a while, or check its quota.`,
      {},
      wait,
    );
  }
  if (status === 413 || /context[ _](size|length|window)|maximum context|too many tokens/i.test(detail)) {
    return new EngineError('too-long', `${server} cannot take this much text at once${said}. Raise its context size.`);
  }
  const step =
    status === 404 ? 'Check the address, which usually ends in /v1, and the model’s name.' : 'Check its log.';
  return new EngineError(
    'server-error',
    `${server} failed${status < 300 ? '' : ` (${status})`}${said}. ${step}`,
    {},
    wait,
  );
}
