import { spawnSync } from 'node:child_process';
import { provideBrowsers } from './browsers';

const env = { ...process.env, ...provideBrowsers() };

for (const step of ['lint', 'types', 'structure', 'build', 'test:unit', 'test:browser']) {
  const { status } = spawnSync(`npm run ${step}`, { shell: true, stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}
