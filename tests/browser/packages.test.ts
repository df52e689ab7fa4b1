import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { launchFirefox } from '../support/firefox';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { openStory } from '../support/sillytavern-behaviour';
import { FACT, QUESTION } from '../support/test-story';

const elsewhere = mkdtempSync(join(tmpdir(), 'erstwhile-packages-'));
const filesOf = (name) => unzipSync(readFileSync(`.output/erstwhile-${version}-${name}.zip`));
let tavern;

beforeAll(async () => {
  const starting = startSillyTavern();
  // It fails if Mozilla's linter finds an error.
  execFileSync('npm', ['run', 'release', '--', '--without-webllm'], {
    env: { ...process.env, NODE_ENV: 'production' },
  });
  tavern = await starting;
});
afterAll(async () => {
  await tavern?.close();
  rmSync(elsewhere, { recursive: true, force: true });
});

describe.each([
  ['chrome', launch],
  ['firefox', launchFirefox],
])('the %s package', (name, start) => {
  it('names no CDN, and carries its icons and notices', () => {
    const files = filesOf(name);
    const scripts = Object.keys(files).filter((file) => /\.(m?js|html|css)$/.test(file));
    const remote = /jsdelivr|unpkg\.com|cdnjs|esm\.sh|githubusercontent|(?<!generativelanguage\.)googleapis/;
    expect(scripts.filter((file) => remote.test(strFromU8(files[file])))).toEqual([]);
    expect(Object.keys(files)).toContain('icon/128.png');
    expect(strFromU8(files['notices.txt'])).toMatch(/Qwen3.*@wllama\/wllama.*dexie/s);
    expect(strFromU8(files['notices.txt'])).toMatch(/all-MiniLM-L6-v2.*ONNX Runtime Web/s);
  });

  it('installs in a clean profile and remembers a chat', async () => {
    const extension = join(elsewhere, name);
    for (const [file, bytes] of Object.entries(filesOf(name))) {
      if (file.endsWith('/')) continue;
      mkdirSync(dirname(join(extension, file)), { recursive: true });
      writeFileSync(join(extension, file), bytes);
    }
    const running = await start({ extension });
    try {
      const probe = probeOf(await running.open('popup.html'));
      const st = await visitSillyTavern(await (running.context ?? running.browser).newPage(), tavern);
      const { hidingPlace } = await openStory({ st, probe, tavern });
      expect(await st.send(QUESTION)).toContain(FACT(hidingPlace));
    } finally {
      await running.close();
    }
  });
});

it('the source package has what a reviewer needs to rebuild', () => {
  expect(Object.keys(filesOf('sources'))).toEqual(
    expect.arrayContaining(['package-lock.json', 'wxt.config.ts', 'LICENSE']),
  );
});
