import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test',
  // Generous, since no test is about speed.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  projects: [
    { name: 'electron', testMatch: 'window/*.spec.ts' },
    { name: 'chromium', testMatch: ['main-job.spec.ts', 'features.spec.ts'] },
    {
      name: 'package',
      testMatch: ['main-job.spec.ts', 'package.spec.ts'],
      grep: /package\.spec|to an exported batch/,
    },
    { name: 'npm', testMatch: 'npm.spec.ts' },
    // Projects run side by side, but the windows of one would take each other's focus.
  ].map((project) => ({ ...project, workers: 1 })),
});
