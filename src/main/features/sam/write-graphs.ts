import { readFile } from 'node:fs/promises';
import { writeFile } from 'atomically';
import type { Work } from '../../common/control/work';
import { safetensorsIn } from '../onnx/safetensors';
import { decoderGraph } from './decoder-graph';
import { encoderGraph } from './encoder-graph';

export async function writeSamGraphs(
  files: Record<'weights' | 'encoder' | 'decoder', string>,
  work: Work,
): Promise<void> {
  work.stage('Preparing SAM');
  const tensor = safetensorsIn(await readFile(files.weights));
  await writeFile(files.encoder, encoderGraph(tensor, 'int8'));
  await writeFile(files.decoder, decoderGraph(tensor));
}
