import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Work } from '../../common/control/work';
import { carriedFile, isDesktopPackage } from '../../common/files/installation';
import { UserError } from '../../common/messages/errors';
import { DINOV2 } from '../../domain/machine/model';
import { installFile, modelFile } from '../install-file';
import { requireOnnxRuntime } from '../onnx/runtime';

export function dinov2Weights(): string {
  return isDesktopPackage() ? carriedFile(join(DINOV2.name, DINOV2.file)) : modelFile(DINOV2);
}

export function hasDinov2(): boolean {
  return existsSync(dinov2Weights());
}

export function requireDinov2(): void {
  if (!hasDinov2())
    throw new UserError({ text: 'DINOv2 is not set up on this machine.', remedy: 'setUpDinov2' });
}

export async function installDinov2(from: string | undefined, work: Work): Promise<void> {
  requireOnnxRuntime();
  if (!isDesktopPackage()) await installFile({ ...DINOV2, title: 'DINOv2' }, from, work);
}
