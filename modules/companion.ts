import { resolve } from 'node:path';
import { build } from 'esbuild';
import { defineWxtModule } from 'wxt/modules';
import { version } from '../package.json';

/** NovelAI knows a script by its id. The dates are fixed so that every build of one source is the same. */
const HEADER = `/*---
compatibilityVersion: naiscript-1.0
id: 5c0f3b7e-8a41-4d2c-9e67-1b2a6f40d9c3
name: Erstwhile
version: ${version}
author: Erstwhile
description: Lets the Erstwhile extension read the whole story and add memory to each turn. It saves nothing.
createdAt: 1798848000000
updatedAt: 1798848000000
memoryLimit: 32
---*/
`;

/** Packages the NovelAI companion, for the popup to offer. It is left readable, since writers are asked to trust it. */
export default defineWxtModule((wxt) => {
  wxt.hook('build:publicAssets', async (_, files) => {
    const { outputFiles } = await build({
      absWorkingDir: wxt.config.root,
      entryPoints: [resolve(wxt.config.root, 'lib/sites/novelai/companion/main.ts')],
      bundle: true,
      target: 'es2020',
      write: false,
    });
    files.push({
      relativeDest: 'erstwhile.naiscript',
      contents: HEADER + outputFiles.map(({ text }) => text).join(''),
    });
  });
});
