import { defineConfig } from 'wxt';

export default defineConfig({
  imports: false,
  manifestVersion: 3,
  manifest: ({ browser }) => ({
    name: 'Erstwhile',
    permissions: ['storage', 'unlimitedStorage'],
    host_permissions: ['http://localhost/*', 'http://127.0.0.1/*'],
    ...(browser === 'firefox' && {
      browser_specific_settings: {
        gecko: { id: '{6f1d7c52-3b0e-4a57-9c1b-e25a7d90c4f3}', data_collection_permissions: { required: ['none'] } },
      },
    }),
  }),
});
