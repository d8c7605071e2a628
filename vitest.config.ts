import { defineConfig } from 'vitest/config';

const WEBGPU = 'test/engine/webgpu.test.ts';

const project = (name: string, files: string, backend: string, exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include: [files], exclude, env: { LABELPICK_BACKEND: backend } },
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
      project('engine', 'test/engine/**/*.test.ts', 'cpu', [WEBGPU]),
      // Apart, since it changes its process's GPU and back end for good.
      project('webgpu', WEBGPU, ''),
      project('wasm', 'test/numeric/**/*.test.ts', 'wasm'),
      project('tensorflow', 'test/numeric/**/*.test.ts', 'tensorflow'),
    ],
  },
});
