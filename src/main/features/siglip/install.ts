import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { UserError } from '../../common/messages/errors';
import { SIGLIP, SIGLIP_TOKENIZER } from '../../domain/machine/model';
import type { Job } from '../../worker/routine';
import { installFile, modelFile } from '../install-file';
import { requireOnnxRuntime } from '../onnx/runtime';
import type { Tower } from './graph';
import { siglipWriting } from './routines';

const TOWERS: Tower[] = ['vision', 'text'];

export function towerFile(tower: Tower): string {
  return modelFile({ name: SIGLIP.name, file: `${tower}.onnx` });
}

export function hasSiglip(): boolean {
  return [modelFile(SIGLIP_TOKENIZER), ...TOWERS.map(towerFile)].every(existsSync);
}

export function requireSiglip(): void {
  if (!hasSiglip())
    throw new UserError({
      text: 'Search by words needs SigLIP, which is not set up.',
      remedy: 'setUpSearch',
    });
}

/** Its weights become two graphs, which load far quicker and take their place. */
export async function installSiglip(from: string | undefined, job: Job): Promise<void> {
  requireOnnxRuntime();
  if (hasSiglip()) return;
  for (const published of [SIGLIP_TOKENIZER, SIGLIP])
    await installFile({ ...published, title: 'SigLIP' }, from, job);
  const graphs = TOWERS.map((tower) => ({ tower, file: towerFile(tower) }));
  await job.run(siglipWriting, { weights: modelFile(SIGLIP), graphs });
  await rm(modelFile(SIGLIP));
}
