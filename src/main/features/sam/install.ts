import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { UserError } from '../../common/messages/errors';
import { SAM } from '../../domain/machine/model';
import type { Job } from '../../worker/routine';
import { installFile, modelFile } from '../install-file';
import { requireOnnxRuntime } from '../onnx/runtime';
import { samWriting } from './routines';

export function samFiles(): Record<'encoder' | 'decoder', string> {
  const [encoder, decoder] = ['encoder.onnx', 'decoder.onnx'].map((file) =>
    modelFile({ name: SAM.name, file }),
  );
  return { encoder, decoder };
}

export function hasSam(): boolean {
  return Object.values(samFiles()).every(existsSync);
}

export function requireSam(): void {
  if (!hasSam())
    throw new UserError({
      text: 'A mask from a box or a click needs SAM, which is not set up.',
      remedy: 'setUpSam',
    });
}

/** Its weights become two graphs, which load far quicker and take their place. */
export async function installSam(from: string | undefined, job: Job): Promise<void> {
  requireOnnxRuntime();
  if (hasSam()) return;
  await installFile({ ...SAM, title: 'SAM' }, from, job);
  await job.run(samWriting, { weights: modelFile(SAM), ...samFiles() });
  await rm(modelFile(SAM), { force: true });
}
