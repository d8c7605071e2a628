import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const WEBGPU = 'test/engine/webgpu.test.ts';
const NUMERIC = { include: ['test/numeric/**/*.test.ts'], setupFiles: ['test/support/numeric-setup.ts'] };

const project = (name: string, backend: string, files: TestProjectInlineConfiguration['test']) => ({
  extends: true as const,
  test: { name, ...files, env: { LABELPICK_BACKEND: backend } },
});

export default defineConfig({
  test: {
    // Generous, since no test is about speed.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: '100%',
    // A project's files share their processes, which saves loading the engine or TensorFlow for each.
    isolate: false,
    setupFiles: ['test/support/setup.ts'],
    projects: [
      project('engine', 'cpu', { include: ['test/engine/**/*.test.ts'], exclude: [WEBGPU] }),
      // Apart, since it changes its process's GPU and back end for good.
      project('webgpu', '', { include: [WEBGPU] }),
      // On native TensorFlow where that is set up. "npm run test:repeats" runs them again on wasm.
      project('numeric', 'cpu', NUMERIC),
      project('wasm', 'wasm', NUMERIC),
    ],
  },
});
