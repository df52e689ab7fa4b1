import { useCallback, useState } from 'preact/hooks';

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs something that the writer asked for, and keeps its failure to be shown where they asked. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [fault, setFault] = useState<string>();

  /** Calls `work` at once, as the browser grants permissions and panels only inside the click. */
  const attempt = useCallback(async (work: () => unknown) => {
    setBusy(true);
    setFault(undefined);
    try {
      await work();
    } catch (error) {
      setFault(causeOf(error));
    } finally {
      setBusy(false);
    }
  }, []);

  return { busy, fault, attempt };
}
