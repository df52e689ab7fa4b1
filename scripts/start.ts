import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { compose } from '../lib/memory/compose';
import { NO_MARKS } from '../lib/memory/marks';
import { plan } from '../lib/memory/plan';
import { render } from '../lib/memory/render';
import { resolveSettings } from '../lib/memory/settings';
import { keyPassage } from '../lib/story/passage';
import { SAMPLE_SETTINGS, SAMPLE_STORY } from '../lib/ui/welcome/sample-story';
import { findBrowser } from './browsers';

const CHROME_BUILD = resolve('.output/chrome-mv3');
const FIREFOX_BUILD = resolve('.output/firefox-mv3');
/** Kept between runs, so that a model is downloaded only once. */
const PROFILE = resolve('.browser-profile');

function printSample(reason: string): void {
  const settings = resolveSettings({ ...SAMPLE_SETTINGS, window: 80 });
  const passages = SAMPLE_STORY.passages.map(keyPassage);
  const input = { passages, trimmed: 0, settings, marks: NO_MARKS, summaries: new Map(), style: '' };
  console.log(`\n${reason} This is the memory of the sample story, "${SAMPLE_STORY.title}":\n`);
  console.log(render(compose(input, plan(input))).text);
  console.log(`\nChrome:  in chrome://extensions, turn on Developer mode and Load unpacked ${CHROME_BUILD}`);
  console.log(`Firefox: in about:debugging, Load Temporary Add-on ${FIREFOX_BUILD}/manifest.json`);
}

/** WXT's runner loads the extension over the debugging pipe, since branded Chrome ignores --load-extension. */
async function openBrowser(): Promise<void> {
  const { default: runner } = await import('web-ext-run');
  const common = { noReload: true, noInput: true, keepProfileChanges: true };
  const open = (options: object) => runner.cmd.run({ ...common, ...options }, { shouldExitProgram: false });
  const profile = (name: string) => {
    mkdirSync(`${PROFILE}/${name}`, { recursive: true });
    return `${PROFILE}/${name}`;
  };
  await open({
    target: 'chromium',
    sourceDir: CHROME_BUILD,
    chromiumBinary: findBrowser('chromium'),
    chromiumProfile: profile('chrome'),
    args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
  }).catch(() =>
    open({
      target: 'firefox-desktop',
      sourceDir: FIREFOX_BUILD,
      firefox: findBrowser('firefox'),
      firefoxProfile: profile('firefox'),
    }),
  );
}

if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  printSample('There is no display to open a browser on.');
} else {
  await openBrowser().catch((error: Error) => printSample(`No browser could be opened (${error.message}).`));
}
