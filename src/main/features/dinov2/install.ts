import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Work } from '../../common/control/work';
import { carriedFile, isDesktopPackage } from '../../common/files/installation';
import { homeFolder } from '../../common/files/paths';
import { codeOf, UserError } from '../../common/messages/errors';
import { DINOV2, LACKS_DINOV2 } from '../../domain/machine/model';
import { installFile, type Installation } from '../install-file';
import { requireOnnxRuntime } from '../onnx/runtime';

export function dinov2Weights(): string {
  const path = join(DINOV2.name, DINOV2.file);
  return isDesktopPackage() ? carriedFile(path) : join(homeFolder(), 'models', path);
}

export function hasDinov2(): boolean {
  return existsSync(dinov2Weights());
}

export function requireDinov2(): void {
  if (hasDinov2()) return;
  const message =
    'DINOv2 is not set up on this machine. Run "labelpick setup model", or use --features builtin.';
  throw Object.assign(new UserError(message), { code: LACKS_DINOV2 });
}

/** A worker's failure has its code in its cause. */
export function lacksDinov2(error: unknown): boolean {
  return error instanceof Error && codeOf(error.cause) === LACKS_DINOV2;
}

export async function installDinov2(
  source: Pick<Installation, 'from' | 'withoutNetwork'>,
  work: Work,
): Promise<void> {
  requireOnnxRuntime();
  if (!isDesktopPackage())
    await installFile({ published: DINOV2, title: 'DINOv2', to: dinov2Weights(), ...source }, work);
}
