import 'fake-indexeddb/auto';
import { afterEach, expect, it, vi } from 'vitest';
import { modelFiles } from '../../../lib/engines/model-files';
import { addServer, findServers, openServer } from '../../../lib/engines/saved-servers';
import { serve } from '../../support/loopback';

const REMOTE = 'https://models.example/v1';
const LIST = { data: [{ id: 'qwen3' }] };

afterEach(async () => {
  vi.restoreAllMocks();
  await modelFiles.servers.clear();
});

it('sends nothing off this machine without consent, whatever a backup names as its model', async () => {
  const fetch = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => Response.json(LIST));
  await expect(addServer({ url: REMOTE })).rejects.toThrow(/not this machine/);
  await expect(openServer({ url: REMOTE, model: 'qwen3' })).rejects.toMatchObject({ fault: 'forbidden' });
  expect(fetch).not.toHaveBeenCalled();
});

it('keeps a key out of all that it gives back, and sends it to that server', async () => {
  const fetch = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => Response.json(LIST));
  const saved = await addServer({ url: REMOTE, key: 'sk-1234', consent: true });
  const engine = await openServer({ url: REMOTE, model: 'qwen3' });
  expect(saved).toMatchObject({ hasKey: true, models: [{ id: `server:${REMOTE} qwen3` }] });
  expect(engine.metered).toBe(true);
  expect(JSON.stringify([saved, engine])).not.toContain('sk-1234');
  expect(fetch.mock.lastCall[1].headers).toEqual({ authorization: 'Bearer sk-1234' });
});

it('finds the servers that answer, and passes over other programs', async () => {
  const other = await serve((_, response) => response.end('<html>'));
  const real = await serve((_, response) => response.end(JSON.stringify(LIST)));
  expect((await findServers([other.origin, real.origin])).map(({ url }) => url)).toEqual([`${real.origin}/v1`]);
  await Promise.all([other.close(), real.close()]);
});
