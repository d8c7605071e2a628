// Packs the GPU benchmark into out/bench-gpu, which can be copied to a machine that has only Node.
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageFile } from '../../src/main/common/files/installation';
import { NATIVE_PACKAGE } from '../../src/main/compute/backend/native-package';

const OUT = packageFile('out/bench-gpu');
const WASM = packageFile('node_modules/@tensorflow/tfjs-backend-wasm/dist');
const DAWN = `dist/${process.platform}-${process.platform === 'darwin' ? 'universal' : process.arch}`;
/** Too large to carry. They are timed where a node_modules above the folder has them. */
const OPTIONAL = [NATIVE_PACKAGE, 'onnxruntime-node'];
/** What bundled CommonJS expects to find. */
const COMMONJS = `const require = process.getBuiltinModule('node:module').createRequire(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;`;

rmSync(OUT, { recursive: true, force: true });
await build({
  entryPoints: ['main', 'back-end', 'provider'].map((entry) => join(import.meta.dirname, `${entry}.ts`)),
  outdir: OUT,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  external: [...OPTIONAL, 'webgpu'],
  banner: { js: COMMONJS },
});
// The product's code finds its folder by this name.
writeFileSync(
  join(OUT, 'package.json'),
  JSON.stringify({ name: 'labelpick', exports: { './package.json': './package.json' } }),
);
for (const file of readdirSync(WASM).filter((name) => name.endsWith('.wasm')))
  cpSync(join(WASM, file), join(OUT, file));
for (const part of ['package.json', 'index.js', DAWN].map((name) => `node_modules/webgpu/${name}`))
  cpSync(packageFile(part), join(OUT, part), { recursive: true });
