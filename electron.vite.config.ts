import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  main: {
    build: {
      // All but `desktop` run under the user's Node, not Electron's.
      target: 'node20',
      // Optional packages are not left out of the bundle by themselves.
      externalizeDeps: { include: Object.keys(manifest.optionalDependencies) },
      rolldownOptions: {
        input: {
          desktop: 'src/main/desktop/main.ts',
          cli: 'src/main/cli/main.ts',
          engine: 'src/main/server/engine-process.ts',
          worker: 'src/main/app/worker-process.ts',
          model: 'src/main/features/onnx/model-process.ts',
        },
      },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    plugins: [react()],
    build: { minify: true, license: { fileName: 'licenses.md' }, chunkSizeWarningLimit: 2000 },
  },
});
