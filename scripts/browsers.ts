import { execFileSync, spawnSync } from 'node:child_process';

const NAMES = { chromium: ['chromium', 'chromium-browser'], firefox: ['firefox-esr', 'firefox'] };

export type Browser = keyof typeof NAMES;

/** The browser named by `CHROMIUM` or `FIREFOX`, or else the one on the path. */
export function findBrowser(browser: Browser): string | undefined {
  const onPath = (name: string) => spawnSync('which', [name], { encoding: 'utf8' }).stdout?.trim();
  return process.env[browser.toUpperCase()] ?? NAMES[browser].map(onPath).find(Boolean);
}

/** Finds both browsers, installing what is missing, and returns the variables that tell the tests where they are. */
export function provideBrowsers(): { CHROMIUM: string; FIREFOX: string } {
  const canUseApt = process.getuid?.() === 0 && spawnSync('apt-get', ['--version']).status === 0;
  // Mesa brings the software GPU that the WebGPU tests run on.
  const packages = ['chromium', 'firefox-esr', 'mesa-vulkan-drivers'];
  if (canUseApt && spawnSync('dpkg', ['-s', ...packages]).status !== 0) {
    execFileSync('apt-get', ['update', '-qq'], { stdio: 'inherit' });
    execFileSync('apt-get', ['install', '-y', '-qq', ...packages], { stdio: 'inherit' });
  }
  return {
    CHROMIUM: findBrowser('chromium') ?? download('chrome@stable'),
    FIREFOX: findBrowser('firefox') ?? download('firefox@stable'),
  };
}

function download(build: string): string {
  const command = ['@puppeteer/browsers', 'install', build, '--path', 'node_modules/.browsers', '--format', '{{path}}'];
  return execFileSync('npx', command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}
