import * as v from 'valibot';
import type { ErrorCode } from '../errors';
import type { Answer, Connection } from './connection';
import { EngineError, type EngineFault } from './engine';

const explained = v.object({ message: v.string(), code: v.optional(v.unknown()) });
const said = v.union([
  v.pipe(
    v.string(),
    v.transform((message) => ({ message, code: undefined })),
  ),
  explained,
]);
const complaintSchema = v.union([
  v.pipe(
    v.object({ error: said }),
    v.transform(({ error }) => error),
  ),
  v.pipe(
    v.object({ detail: said }),
    v.transform(({ detail }) => detail),
  ),
  explained,
]);

const TOO_LONG =
  /context[ _](size|length|window)|maximum context|too many tokens|prompt is too long|input token count/i;
const STATED_LIMIT =
  /"n_ctx":\s*(\d+)|(?:context (?:length|size|window)(?: is| of)?(?: only)?|tokens allowed|max_seq_len) \(?(\d+)|(\d+) maximum/i;
const NO_CREDIT = /insufficient[ _](quota|credits|balance)|credit balance/i;
const MODERATED = /requires moderation|was flagged|content[ _](policy|filter|exists risk)|prohibited[ _]content/i;

function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms >= 0 ? ms : undefined;
}

/** Providers disagree on statuses, so the words of a refusal count too. */
function kindOf(status: number, words: string, { key, isOwn }: Connection): [EngineFault, ErrorCode] {
  if (status === 401 || (status === 400 && /api[ _]key/i.test(words))) {
    return ['unauthorised', key ? 'server.keyRefused' : 'server.needsKey'];
  }
  if (status === 402 || NO_CREDIT.test(words)) return ['no-credit', 'server.noCredit'];
  if (status === 429) return ['rate-limited', 'server.rateLimited'];
  if (status < 500 && MODERATED.test(words)) return ['moderated', 'server.forbidden'];
  if (status === 403) return ['forbidden', isOwn ? 'server.originRefused' : 'server.forbidden'];
  if (status === 413 || TOO_LONG.test(words)) return ['too-long', 'server.tooLong'];
  if (status === 404) return ['server-error', 'server.notFound'];
  if ([502, 503, 504, 529].includes(status)) return ['server-error', 'server.busy'];
  return ['server-error', isOwn ? 'server.failed' : 'server.providerFailed'];
}

/** The error that an answer is, if it is one, with the server's own reason. It may come inside a stream that began well. */
export function errorIn({ response, values }: Answer, connection: Connection): EngineError | undefined {
  // Gemini wraps its error in a list.
  const refusal = values.flat().find((value) => v.is(complaintSchema, value));
  if (response.ok && !refusal) return undefined;
  const { message = '', code = undefined } = refusal ? v.parse(complaintSchema, refusal) : {};
  const status = response.ok && typeof code === 'number' ? code : response.status;
  const { host, key } = connection;
  // Some servers quote the key back, and these words reach the popup.
  const detail = (key ? message.replaceAll(key, '…') : message).replace(/\s+/g, ' ').trim().slice(0, 200);
  const reason = [status >= 300 && status, detail && `“${detail}”`].filter(Boolean).join(', ');
  const [fault, wording] = kindOf(status, `${message} ${typeof code === 'string' ? code : ''}`.trim(), connection);
  const limit = fault === 'too-long' && STATED_LIMIT.exec(JSON.stringify(values))?.slice(1).find(Boolean);
  const params = { host, reason, ...(limit && { limit: Number(limit) }) };
  return new EngineError(fault, wording, params, retryAfterMs(response.headers.get('retry-after')));
}
