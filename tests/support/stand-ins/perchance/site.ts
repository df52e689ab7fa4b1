import { pageOf } from '../hosted';
import { textDriver } from '../text-driver';

const SHELL = '<!doctype html><iframe id="outputIframeEl" src="https://0a1b2c.perchance.org/ai-story"></iframe>';
const BODY = '<textarea id="storyOverviewEl"></textarea><div id="storySoFarEl"></div><button>Write</button>';

/** Perchance, whose generators run in a frame on an origin of their own. */
export function perchance() {
  const html = pageOf(new URL('page.ts', import.meta.url), BODY);
  return {
    hosts: /(^|\.)perchance\.org$/,
    answer: ({ url }) => (url.host === 'perchance.org' ? SHELL : html),
    driver(page) {
      const frame = () => page.frames().at(-1);
      return textDriver(page, frame, () => page.goto('https://perchance.org/ai-story'));
    },
  };
}
