import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { name, version } from '../package.json';

const { values } = parseArgs({ options: { 'without-webllm': { type: 'boolean' } } });
const env = { ...process.env, ERSTWHILE_RELEASE: '1', ERSTWHILE_WITHOUT_WEBLLM: values['without-webllm'] ? '1' : '' };

const STEPS = [
  'wxt zip',
  'wxt zip -b firefox --no-sources',
  'web-ext lint --source-dir .output/firefox-mv3 --no-config-discovery',
  // What is committed, so that no browser profile or private story can end up in it.
  `git archive --output .output/${name}-${version}-sources.zip HEAD`,
];

for (const step of STEPS) {
  const { status } = spawnSync(step, { shell: true, stdio: 'inherit', env: { ...env, NO_UPDATE_NOTIFIER: '1' } });
  if (status !== 0) process.exit(status ?? 1);
}
console.log(`The Chrome, Firefox and source zips of ${version} are in .output.`);
