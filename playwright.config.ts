import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test',
  outputDir: 'test-results/window',
  // Generous, since no test is about speed.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  projects: [
    // The page is the same in each host, so only the main job runs in them all. The rest is shared to end together.
    { name: 'electron', testMatch: 'window/*.spec.ts', grepInvert: /@browser/ },
    { name: 'chromium', testMatch: 'window/*.spec.ts', grep: /@browser/ },
    { name: 'chromium-repeat', testMatch: 'main-job.spec.ts', grep: /@every-host/ },
    {
      name: 'package',
      testMatch: ['main-job.spec.ts', 'package.spec.ts'],
      grep: /package\.spec|@every-host/,
    },
    // These may run at a low priority, beside all the others.
    { name: 'npm', testMatch: 'npm.spec.ts', timeout: 1_000_000 },
    // Projects run side by side, but the windows of one would take each other's focus.
  ].map((project) => ({ ...project, workers: 1 })),
});
