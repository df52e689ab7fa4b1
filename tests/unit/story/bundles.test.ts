import { build } from 'esbuild';
import { expect, it } from 'vitest';

/** All of our own modules that a script loads, and the packages that they name. */
async function modulesOf(entry) {
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    format: 'esm',
    packages: 'external',
    external: ['#*'],
    logLevel: 'silent',
  });
  return Object.entries(metafile.inputs).flatMap(([path, { imports }]) => [path, ...imports.map((each) => each.path)]);
}

const READERS = /^(?:jschardet|@exodus|fflate|msgpackr)|story\/files\/(?:index|plain-text|chats\/|documents\/)/;

it.each(['page', 'bridge', 'probe', 'background'])('the %s script loads no file reader', async (name) => {
  expect((await modulesOf(`entrypoints/${name}.ts`)).filter((path) => READERS.test(path))).toEqual([]);
});

it('would see them where they are', async () => {
  expect(await modulesOf('lib/protocol/transfer.ts')).toContainEqual(expect.stringMatching(READERS));
});
