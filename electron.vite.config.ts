import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** Every command and worker loads these, and Node is slow to load a package of many small modules. */
const BUNDLED = [
  '@commander-js/extra-typings',
  '@orpc/contract',
  '@orpc/server',
  '@petamoriken/float16',
  'atomically',
  'big.js',
  'cli-progress',
  'commander',
  'd3-array',
  'd3-random',
  'env-paths',
  'exif-reader',
  'fastest-levenshtein',
  'file-type',
  'flatqueue',
  'js-yaml',
  'jstat',
  'kdbush',
  'p-map',
  'papaparse',
  'pure-rand',
  'saxes',
  'zod',
];

const TENSORFLOW = '@tensorflow/tfjs';
const REQUIRED = '\0tensorflow.cjs';

/** To import it, Node would search its megabytes of CommonJS for exports, which takes three times as long as to load it. */
const requireTensorFlow: Plugin = {
  name: 'require-tensorflow',
  enforce: 'pre',
  resolveId(source, importer) {
    if (source !== TENSORFLOW) return undefined;
    return importer === REQUIRED ? { id: source, external: true } : REQUIRED;
  },
  load: (id) => (id === REQUIRED ? `module.exports = require('${TENSORFLOW}');` : undefined),
};

export default defineConfig({
  main: {
    plugins: [requireTensorFlow],
    build: {
      // All but `desktop` run under the user's Node, not Electron's.
      target: 'node20',
      // Optional packages are not left out of the bundle by themselves.
      externalizeDeps: {
        include: Object.keys(manifest.optionalDependencies),
        exclude: [...BUNDLED, TENSORFLOW],
      },
      rolldownOptions: {
        input: {
          desktop: 'src/main/desktop/main.ts',
          cli: 'src/main/cli/main.ts',
          library: 'src/main/library.ts',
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
