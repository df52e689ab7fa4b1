import { defineConfig } from 'wxt';
import { siteManifest } from './lib/sites/manifest';

const gecko = {
  id: '{6f1d7c52-3b0e-4a57-9c1b-e25a7d90c4f3}',
  strict_min_version: '140.0',
  // Story text is website content and chat, and a key is authentication. All are asked for when the writer adds a server.
  data_collection_permissions: {
    required: ['none'],
    optional: ['websiteContent', 'personalCommunications', 'authenticationInfo'],
  },
};

// The first on Android that asks for `data_collection_permissions`.
const gecko_android = { strict_min_version: '142.0' };

export default defineConfig({
  imports: false,
  manifestVersion: 3,
  modules: ['@wxt-dev/i18n/module'],
  manifest: ({ browser }) => ({
    name: 'Erstwhile',
    description: '__MSG_purpose__',
    default_locale: 'en',
    commands: {
      'open-dashboard': { suggested_key: { default: 'Alt+Shift+E' }, description: '__MSG_command_dashboard__' },
      'copy-memory': { suggested_key: { default: 'Alt+Shift+M' }, description: '__MSG_command_copyMemory__' },
      'remember-selection': { suggested_key: { default: 'Alt+Shift+K' }, description: '__MSG_command_remember__' },
    },
    permissions: ['storage', 'unlimitedStorage', 'alarms', 'scripting', 'activeTab', 'clipboardWrite', 'contextMenus'],
    ...siteManifest(),
    ...(browser === 'firefox'
      ? { browser_specific_settings: { gecko, gecko_android } }
      : { minimum_chrome_version: '137' }),
  }),
});
