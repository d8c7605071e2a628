import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/window',
  // Generous, since no test is about speed.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  projects: [{ name: 'electron' }, { name: 'chromium', testMatch: ['main-job.spec.ts', 'features.spec.ts'] }],
});
