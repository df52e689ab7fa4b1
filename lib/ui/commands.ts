import browser from 'webextension-polyfill';
import { openDashboard } from './pages';

/** Answers the keyboard shortcuts in the manifest, where the browser has any. It runs in the background worker. */
export function listenForCommands(): void {
  browser.commands?.onCommand.addListener((command, tab) => {
    if (command === 'open-dashboard' && tab?.windowId !== undefined) openDashboard(tab.windowId);
    if (command === 'copy-memory') copyThroughPopup();
  });
}

/** A worker has no clipboard. The popup has, and can also say why when there is nothing to copy. */
async function copyThroughPopup(): Promise<void> {
  // Not awaited: Firefox opens a popup only while the key press is still being handled.
  browser.action.setPopup({ popup: '/popup.html?copy' });
  try {
    await browser.action.openPopup();
  } finally {
    await browser.action.setPopup({ popup: '/popup.html' });
  }
}
