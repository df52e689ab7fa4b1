/** Where llama.cpp and Kobold servers state their context size. */
const STATED = /\/(props|true_max_context_length|config\/max_context_length)(\?|$)/;
const RECHECK_MS = 60_000;

/**
 * The context size of a server that the page has itself asked for it. That was probably before we started, so we
 * repeat the page's own request. The answer is fetched ahead of time, since a send cannot wait for it.
 */
export function servedContext(direct: typeof fetch, signal: AbortSignal): (server: string | URL) => number | undefined {
  const sizes = new Map<string, number>();
  const askedAt = new Map<string, number>();

  async function ask(address: string): Promise<void> {
    if (performance.now() - (askedAt.get(address) ?? -RECHECK_MS) < RECHECK_MS) return;
    askedAt.set(address, performance.now());
    const answer = await (await direct(address)).json();
    const tokens = Number(answer.value ?? answer.default_generation_settings.n_ctx);
    if (tokens > 0) sizes.set(new URL(address).origin, tokens);
  }

  const observer = new PerformanceObserver((entries) => {
    for (const { name } of entries.getEntries()) {
      if (STATED.test(name)) ask(name).catch(() => undefined);
    }
  });
  observer.observe({ type: 'resource', buffered: true });
  signal.addEventListener('abort', () => observer.disconnect());
  return (server) => sizes.get(new URL(server, location.href).origin);
}
