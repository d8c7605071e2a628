// The script and the styles that an export writes into each package's label.html.
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  // A library's build leaves this to its user.
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'out/package-page',
    license: { fileName: 'licenses.md' },
    lib: {
      entry: 'src/renderer/package-page/main.tsx',
      name: 'labelpick',
      formats: ['iife'],
      fileName: () => 'page.js',
      cssFileName: 'page',
    },
  },
});
