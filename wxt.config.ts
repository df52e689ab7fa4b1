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
    },
    permissions: ['storage', 'unlimitedStorage', 'alarms', 'scripting', 'activeTab', 'clipboardWrite'],
    ...siteManifest(),
    ...(browser === 'firefox' ? { browser_specific_settings: { gecko } } : { minimum_chrome_version: '137' }),
  }),
});
