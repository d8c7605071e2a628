import { defineConfig } from 'vitest/config';

const project = (name, folder, backend) => ({
  extends: true,
  test: { name, include: [`test/${folder}/**/*.test.ts`], env: { LABELPICK_BACKEND: backend } },
});

export default defineConfig({
  test: {
    // Generous, since no test is about speed.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: '100%',
    setupFiles: ['test/support/setup.ts'],
    projects: [
      project('engine', 'engine', ''),
      project('wasm', 'numeric', 'wasm'),
      project('tensorflow', 'numeric', 'tensorflow'),
    ],
  },
});
