import { defineConfig } from 'wxt';
import { siteManifest } from './lib/sites/manifest';

export default defineConfig({
  imports: false,
  manifestVersion: 3,
  manifest: ({ browser }) => ({
    name: 'Erstwhile',
    permissions: ['storage', 'unlimitedStorage', 'scripting', 'activeTab'],
    ...siteManifest(),
    ...(browser === 'firefox' && {
      browser_specific_settings: {
        gecko: { id: '{6f1d7c52-3b0e-4a57-9c1b-e25a7d90c4f3}', data_collection_permissions: { required: ['none'] } },
      },
    }),
  }),
});
