import * as v from 'valibot';
import { InputError } from '../errors';
import { isOnThisMachine } from './address';
import type { ModelFile } from './model-files';
import { locationOf, modelName, runtimeOf } from './model-id';
import type { HuggingFaceFile } from './view';

export const HUB = 'https://huggingface.co';

/** Small and quick to read first; then near to lossless. */
const PREFERRED = [/q4_k_m/i, /q4_0/i, /q8_0/i, /q[456]/i];
const PART = /-(\d{5})-of-\d{5}\.gguf$/i;

interface RepoReference {
  origin: string;
  repo: string;
  revision: string;
  /** A file's path, or part of one such as a quantisation. */
  wanted: string;
}

const treeSchema = v.array(
  v.object({
    type: v.string(),
    path: v.string(),
    size: v.optional(v.number(), 0),
    lfs: v.nullish(v.object({ oid: v.string() })),
  }),
);

/** A link may name a mirror of the hub. */
function placeOf(typed: string): RepoReference {
  const text = typed.trim().replace(/^(https?:\/\/)?(www\.)?(huggingface|hf)\.co\//i, '');
  const url = URL.parse(text.includes('://') ? text : `${HUB}/${text}`);
  const [, repo, revision = 'main', wanted = ''] =
    /^\/([\w.-]+\/[\w.-]+)(?:\/(?:blob|resolve|tree)\/([^/]+))?(?:[/:](.*))?$/.exec(url?.pathname ?? '') ?? [];
  if (!url || !repo || !(url.protocol === 'https:' || (url.protocol === 'http:' && isOnThisMachine(url.href)))) {
    throw new InputError('hub.badName');
  }
  return { origin: url.origin, repo, revision, wanted };
}

async function listFiles({ origin, repo, revision }: RepoReference): Promise<ModelFile[]> {
  const { host } = new URL(origin);
  const response = await fetch(`${origin}/api/models/${repo}/tree/${revision}?recursive=true`, {
    credentials: 'omit',
    signal: AbortSignal.timeout(20_000),
  }).catch(() => {
    throw new InputError('hub.unreachable', { host });
  });
  if ([401, 403, 404].includes(response.status)) {
    throw new InputError('hub.noModel', { host, repo });
  }
  const tree = v.safeParse(treeSchema, await response.json().catch(() => undefined));
  if (!tree.success) throw new InputError('hub.noList', { host, status: response.status });
  return tree.output
    .filter((entry) => entry.type === 'file')
    .map(({ path, size, lfs }) => ({
      url: new URL(`${origin}/${repo}/resolve/${revision}/${path}`).href,
      bytes: size,
      sha256: lfs?.oid,
    }));
}

/** A large GGUF comes in numbered parts. */
const partsOf = (url: string, files: ModelFile[]) =>
  files.filter((file) => file.url.replace(PART, '') === url.replace(PART, ''));

function rank(url: string): number {
  const reference = PREFERRED.findIndex((pattern) => pattern.test(modelName(url)));
  return reference < 0 ? PREFERRED.length : reference;
}

export async function findOnHuggingFace(name: string): Promise<HuggingFaceFile[]> {
  const reference = placeOf(name);
  const files = await listFiles(reference);
  const models = files
    .map((file) => file.url)
    .filter(
      (url) => /\.gguf$/i.test(url) && !/mmproj|imatrix\.gguf/i.test(url) && Number(PART.exec(url)?.[1] ?? 1) === 1,
    );
  if (models.length === 0) throw new InputError('hub.noGguf', { repo: reference.repo });
  const wanted = reference.wanted.replace(PART, '').toLowerCase();
  const matches = models.filter((url) => url.toLowerCase().includes(wanted, url.indexOf('/resolve/')));
  if (matches.length === 0) throw new InputError('hub.noMatch', { repo: reference.repo, wanted: reference.wanted });
  return matches
    .sort((a, b) => rank(a) - rank(b))
    .map((url) => ({
      id: `hub:${url}`,
      name: modelName(url),
      bytes: partsOf(url, files).reduce((sum, part) => sum + part.bytes, 0),
    }));
}

/** The files that make up a model, with their sizes and checksums. */
export async function filesOf(id: string): Promise<ModelFile[]> {
  const location = locationOf(id);
  const all = await listFiles(placeOf(location));
  const files =
    runtimeOf(id) === 'webllm' ? all.filter((file) => /\.(bin|json|model)$/.test(file.url)) : partsOf(location, all);
  if (files.length === 0) throw new InputError('hub.gone', { model: modelName(id), host: new URL(location).host });
  return files;
}
