/** The OpenAI-style base URL of the server behind an address that a page calls, if it is on this machine. */
export function localServer(address: string | URL | undefined): string | undefined {
  if (!address || !URL.canParse(address)) return undefined;
  const { protocol, hostname, origin, pathname } = new URL(address);
  if (!/^https?:$/.test(protocol) || !['localhost', '127.0.0.1', '[::1]'].includes(hostname)) return undefined;
  const base = /^(?!\/api\/v1\/generate)(.*?\/v1)(\/|$)/.exec(pathname)?.[1];
  return origin + (base ?? '/v1');
}
