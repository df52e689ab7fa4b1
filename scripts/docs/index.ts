import { writeFileSync } from 'node:fs';
import { drawIcons } from './icons';
import { takeScreenshots } from './screenshots';
import { SETTINGS_PAGE, settingsPage } from './settings-page';

// Makes again what is generated and committed. Screenshots need a build.
const PARTS = {
  settings: () => writeFileSync(SETTINGS_PAGE, settingsPage()),
  icons: drawIcons,
  screenshots: takeScreenshots,
};

const only = process.argv.slice(2);
for (const [name, make] of Object.entries(PARTS)) if (only.length === 0 || only.includes(name)) await make();
