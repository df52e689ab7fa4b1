import { spawnSync } from 'node:child_process';
import { provideBrowsers } from './browsers';

// The tests package WebLLM's libraries themselves, from a stand-in, so they pass the same with or without internet.
const env = { ...process.env, ...provideBrowsers(), ERSTWHILE_WITHOUT_WEBLLM: '1' };

for (const step of ['lint', 'types', 'structure', 'build', 'test:unit', 'test:browser']) {
  const { status } = spawnSync(`npm run ${step}`, { shell: true, stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}
