import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { once } from '../../common/control/once';

/** Detection is slow, so of a large file it sees only the part where ASCII ends. */
const TELLING_BYTES = 1 << 18;

/** Firefox's guess, which a few short names can mislead. Undefined for UTF-8, which needs none. */
export function guessedEncoding(bytes: Buffer): string | undefined {
  if (isUtf8(bytes)) return undefined;
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 100);
  // The detector weighs each letter by the next one, so the last needs a successor.
  const guess = chardetng()(Buffer.concat([bytes.subarray(start, start + TELLING_BYTES), Buffer.from('\n')]));
  // It takes a lone French â for a Latvian ā, and leaves it to its caller to know which is likelier.
  const isBaltic = /^(lt|lv|et)\b/.test(new Intl.Collator().resolvedOptions().locale);
  return guess === 'windows-1257' && !isBaltic ? 'windows-1252' : guess;
}

interface Exports {
  memory: { buffer: ArrayBuffer };
  detect(result: number, bytes: number, length: number): void;
  __wbindgen_malloc(length: number): number;
}
declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object, imports: object) => { exports: Exports };
};

/** The package's own wrapper imports WebAssembly as a module, which Node before 22.19 cannot. */
const chardetng = once(() => {
  const file = createRequire(import.meta.url).resolve('chardetng-wasm/dist/chardetng_wasm_bg.wasm');
  const module = new WebAssembly.Module(readFileSync(file));
  const imports = { './chardetng_wasm_bg.js': { __wbindgen_throw: () => {} } };
  return (bytes: Buffer): string => {
    const { exports } = new WebAssembly.Instance(module, imports);
    const [result, input] = [exports.__wbindgen_malloc(8), exports.__wbindgen_malloc(bytes.length)];
    const memory = (): Buffer => Buffer.from(exports.memory.buffer);
    bytes.copy(memory(), input);
    exports.detect(result, input, bytes.length);
    const name = memory().readUInt32LE(result);
    return memory().toString('latin1', name, name + memory().readUInt32LE(result + 4));
  };
});
