import { availableParallelism } from 'node:os';
import type { Work } from '../../common/control/work';
import { SIGLIP_TOKENIZER } from '../../domain/machine/model';
import { rgbSquare } from '../../images/pixels';
import type { Extractor } from '../extractor';
import { modelFile } from '../install-file';
import { modelExtractor } from '../model-extractors';
import { requireOnnxRuntime } from '../onnx/runtime';
import { SIGLIP_SIDE, SIGLIP_TOKENS } from './graph';
import { towerFile, requireSiglip } from './install';
import { loadTokenizer } from './tokenizer';

const HALVES = [0.5, 0.5, 0.5];

/** Its rows are directions. The cosine between an image's and a text's says how well they match. */
export function siglipExtractor(notify: Work['notify']): Extractor {
  const spec = { file: towerFile('vision'), mean: HALVES, deviation: HALVES };
  return modelExtractor('siglip 1', rgbSquare(SIGLIP_SIDE), spec, notify);
}

export interface TextEncoder {
  directionOf(words: string, notify: Work['notify']): Promise<Float32Array>;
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
  const tokenize = await loadTokenizer(modelFile(SIGLIP_TOKENIZER));
  return {
    async directionOf(words, notify) {
      // It learned from captions, and a bare noun is unlike one.
      const { tokens, isCut } = tokenize(`a photo of ${words}`);
      if (isCut) notify('These words are too long for SigLIP, so it looks only for the first of them.');
      const { features } = await session.run({ tokens: new Tensor(tokens, [1, SIGLIP_TOKENS]) });
      return features.data as Float32Array;
    },
    release: () => session.release(),
  };
}
