import type { Runtime } from './view';

/**
 * A model's id is `kind:name`, and holds no secret:
 *
 *     hub:https://huggingface.co/OWNER/REPO/resolve/main/FILE.gguf     downloaded, run by wllama
 *     file:FINGERPRINT/FILE.gguf                                       copied from the writer's disk, run by wllama
 *     webllm:https://huggingface.co/mlc-ai/Qwen3-4B-q4f16_1-MLC        downloaded, run by WebLLM
 *     server:http://localhost:11434/v1 MODEL                           MODEL may be left out, for the server's first
 */
export function serverModelId(url: string, model = ''): string {
  return `server:${url} ${model}`.trim();
}

export function parseServerId(id: string): { url: string; model: string } | undefined {
  const [, url, model = ''] = /^server:(\S+)(?: (.*))?$/.exec(id) ?? [];
  return url === undefined ? undefined : { url, model };
}

/** What follows the kind. */
export const locationOf = (id: string): string => id.slice(id.indexOf(':') + 1);

export const runtimeOf = (id: string): Runtime => (id.startsWith('webllm:') ? 'webllm' : 'wllama');

/** A short name to show. */
export function modelName(id: string): string {
  const server = parseServerId(id);
  if (server) return server.model || server.url;
  return locationOf(id).replace(/^.*\/|(-00001-of-\d+)?\.gguf$|-MLC$/gi, '');
}
