/** Replaces text in a pinned package, and fails the build if an upgrade has moved it. */
export function patch(code: string, from: string | RegExp, to: string): string {
  const patched = code.replace(from, () => to);
  if (patched === code) throw new Error(`A package has changed: ${from} is no longer in it.`);
  return patched;
}
