// Which encoding some bytes are in, where nothing says.
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { greatest } from 'd3-array';
import iconv from 'iconv-lite';
import { once } from '../../common/control/once';
import { OLD_ENCODINGS } from '../../domain/labels/reading';

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe0000: 'utf-32le', fffe: 'utf-16le', feff: 'utf-16be' };
/** Detection is slow, so of a large file it sees only the part where ASCII ends. */
const TELLING_BYTES = 1 << 18;
const MOST_WORDS = 100;

export function markedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  return Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1];
}

/**
 * The one in which the most of the `expected` words are there, or else Firefox's guess, which a few short names can
 * mislead. Undefined for UTF-8, which needs none.
 */
export function guessedEncoding(bytes: Buffer, expected: string[] = []): string | undefined {
  if (isUtf8(bytes)) return undefined;
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 100);
  // The detector weighs each letter by the next one, so the last needs a successor.
  const telling = Buffer.concat([bytes.subarray(start, start + TELLING_BYTES), Buffer.from('\n')]);
  const detected = chardetng()(telling);
  // It takes a lone French â for a Latvian ā, and leaves it to its caller to know which is likelier.
  const isBaltic = /^(lt|lv|et)\b/.test(new Intl.Collator().resolvedOptions().locale);
  const guess = detected === 'windows-1257' && !isBaltic ? 'windows-1252' : detected;

  const words = expected.filter((word) => /\P{ASCII}/u.test(word)).slice(0, MOST_WORDS);
  const foundIn = (encoding: string): number => {
    const text = iconv.decode(telling, encoding);
    return words.filter((word) => text.includes(word)).length;
  };
  return words.length > 0 ? greatest([guess, ...Object.keys(OLD_ENCODINGS)], foundIn) : guess;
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
