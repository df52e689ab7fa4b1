import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addViteConfig, defineWxtModule } from 'wxt/modules';

const RULE = `\n\n${'-'.repeat(78)}\n\n`;

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Ships the licence of every package that the bundler read, so that the notices cannot fall behind the code. */
export default defineWxtModule((wxt) => {
  const folders = new Set<string>();
  const collect = {
    name: 'collect-notices',
    moduleParsed({ id }: { id: string }) {
      const folder = id.match(/^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/.][^/]*/)?.[0];
      if (folder) folders.add(folder);
    },
  };
  addViteConfig(wxt, () => ({ plugins: [collect] }));

  wxt.hook('build:publicAssets', (_, files) => {
    const own = ['LICENSE', 'THIRD-PARTY-NOTICES.md'].map((file) =>
      readFileSync(join(wxt.config.root, file), 'utf8').trim(),
    );
    files.push({ relativeDest: 'notices.txt', contents: [...own, ...[...folders].sort().map(noticeOf)].join(RULE) });
  });
});
