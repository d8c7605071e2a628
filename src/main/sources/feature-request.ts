import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../common/errors';
import { DINOV2, DINOV2_NAMES } from '../domain/model';
import type { ExtractorChoice, Imported } from '../features/choice';
import { requireDinov2 } from '../features/dinov2/install';
import { featureFilesAt, fingerprintOf } from '../formats/feature-files';

/** What the user asks for. It becomes an `ExtractorChoice` once the images or the file have been looked at. */
export type FeatureRequest = { use: 'best' | 'builtin' | 'dinov2' } | { use: 'model' | 'file'; file: string };

export async function checkFeatures(text: string): Promise<FeatureRequest> {
  const name = text.toLowerCase();
  if (name === 'builtin') return { use: 'builtin' };
  if (DINOV2_NAMES.includes(name)) {
    requireDinov2();
    return { use: 'dinov2' };
  }
  const file = resolve(text);
  if (!existsSync(file))
    throw new UserError(`${file} does not exist. The features must be builtin, ${DINOV2.name}, or a file.`);
  if (name.endsWith('.onnx')) return { use: 'model', file };
  await featureFilesAt(file);
  return { use: 'file', file };
}

/** For a scan that names no features. A file that is gone has left its features in the cache. */
export function usualFeatures(
  recorded: ExtractorChoice | undefined,
  { newImages }: { newImages: boolean },
): FeatureRequest | ExtractorChoice {
  if (!recorded) return { use: 'best' };
  if ('file' in recorded)
    return existsSync(recorded.file)
      ? { use: recorded.kind === 'onnx' ? 'model' : 'file', file: recorded.file }
      : recorded;
  return newImages ? { use: recorded.kind === 'dinov2' ? 'dinov2' : 'builtin' } : recorded;
}

export async function importedFrom(file: string): Promise<Imported> {
  return { kind: 'imported', file, fingerprint: await fingerprintOf(await featureFilesAt(file)) };
}
