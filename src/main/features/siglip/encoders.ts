import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Tokenizer } from '@huggingface/tokenizers';
import { SIGLIP_TOKENIZER } from '../../domain/machine/model';
import { reshape } from '../../images/pixels';
import type { Extractor } from '../extractor';
import { ModelRunner } from '../onnx/model-runner';
import { requireOnnxRuntime } from '../onnx/runtime';
import { SIGLIP_SIDE, SIGLIP_TOKENS } from './graph';
import { towerFile, requireSiglip, siglipFile } from './install';

const SHAPE = { width: SIGLIP_SIDE, height: SIGLIP_SIDE, channels: 3 } as const;
const HALVES = [0.5, 0.5, 0.5];
/** It ends a text, and fills the rest of it. */
const END = 1;

/** Its rows are directions. The cosine between an image's and a text's says how well they match. */
export function siglipExtractor(notify: (notice: string) => void): Extractor {
  const runner = new ModelRunner({ file: towerFile('vision'), mean: HALVES, deviation: HALVES }, notify);
  return {
    id: 'siglip 1',
    prepare: (pixels) => reshape(pixels, SHAPE),
    pace: () => runner.pace(),
    extract: async (images) => (await runner.run(images)).features,
  };
}

export interface TextEncoder {
  directionOf(words: string): Promise<Float32Array>;
  release(): Promise<void>;
}

/** It runs in this process and on the CPU, where one text takes a tenth of a second. */
export async function loadTextEncoder(): Promise<TextEncoder> {
  requireSiglip();
  requireOnnxRuntime();
  const { InferenceSession, Tensor } = await import('onnxruntime-node');
  const session = await InferenceSession.create(towerFile('text'), {
    logSeverityLevel: 3,
    intraOpNumThreads: availableParallelism(),
  });
  const tokenizer = new Tokenizer(
    JSON.parse(await readFile(siglipFile(SIGLIP_TOKENIZER.file), 'utf8')) as object,
    {},
  );
  return {
    async directionOf(words) {
      const tokens = new Float32Array(SIGLIP_TOKENS).fill(END);
      // It learned from captions, and a bare noun is unlike one.
      tokens.set(tokenizer.encode(`a photo of ${words}`).ids.slice(0, SIGLIP_TOKENS - 1));
      const { features } = await session.run({ tokens: new Tensor(tokens, [1, SIGLIP_TOKENS]) });
      return features.data as Float32Array;
    },
    release: () => session.release(),
  };
}
