import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Work } from '../../common/control/work';
import { carriedFile, isDesktopPackage } from '../../common/files/installation';
import { UserError } from '../../common/messages/errors';
import { DINOV2 } from '../../domain/machine/model';
import { installFile, modelFile } from '../install-file';
import { requireOnnxRuntime } from '../onnx/runtime';
import { publishedAs, type Recipe } from './recipe';

type Size = Recipe['size'];

function isCarried(size: Size): boolean {
  return !size && isDesktopPackage();
}

export function titleOf(size: Size): string {
  return size ? 'DINOv2-base' : 'DINOv2';
}

export function dinov2Weights(size?: Size): string {
  return isCarried(size) ? carriedFile(join(DINOV2.name, DINOV2.file)) : modelFile(publishedAs({ size }));
}

export function hasDinov2(size?: Size): boolean {
  return existsSync(dinov2Weights(size));
}

export function requireDinov2(size: Size): void {
  if (hasDinov2(size)) return;
  const remedy = size ? 'setUpDinov2Base' : 'setUpDinov2';
  throw new UserError({ text: `${titleOf(size)} is not set up on this machine.`, remedy });
}

export async function installDinov2(from: string | undefined, work: Work, size?: Size): Promise<void> {
  requireOnnxRuntime();
  if (!isCarried(size)) await installFile({ ...publishedAs({ size }), title: titleOf(size) }, from, work);
}
