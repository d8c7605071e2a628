import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Tokenizer } from '@huggingface/tokenizers';
import type { Work } from '../../common/control/work';
import { SIGLIP_TOKENIZER } from '../../domain/machine/model';
import { rgbSquare } from '../../images/pixels';
import type { Extractor } from '../extractor';
import { modelFile } from '../install-file';
import { modelExtractor } from '../model-extractors';
import { requireOnnxRuntime } from '../onnx/runtime';
import { SIGLIP_SIDE, SIGLIP_TOKENS } from './graph';
import { towerFile, requireSiglip } from './install';

const HALVES = [0.5, 0.5, 0.5];
/** It ends a text, and fills the rest of it. */
const END = 1;

/** Its rows are directions. The cosine between an image's and a text's says how well they match. */
export function siglipExtractor(notify: Work['notify']): Extractor {
  const spec = { file: towerFile('vision'), mean: HALVES, deviation: HALVES };
  return modelExtractor('siglip 1', rgbSquare(SIGLIP_SIDE), spec, notify);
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
    JSON.parse(await readFile(modelFile(SIGLIP_TOKENIZER), 'utf8')) as object,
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
