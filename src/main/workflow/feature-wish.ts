import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../common/errors';
import type { ExtractorChoice, Imported } from '../features/choice';
import { DINOV2, DINOV2_NAMES } from '../features/dinov2/install';
import { requireDinov2 } from '../features/model-extractors';
import { featureFilesAt, fingerprintOf } from '../formats/feature-files';

/** What the user asks for. It becomes an `ExtractorChoice` once the images or the file have been looked at. */
export type FeatureWish = { wish: 'best' | 'builtin' | 'dinov2' } | { wish: 'model' | 'file'; file: string };

export async function checkFeatures(text: string): Promise<FeatureWish> {
  const name = text.toLowerCase();
  if (name === 'builtin') return { wish: 'builtin' };
  if (DINOV2_NAMES.includes(name)) {
    requireDinov2();
    return { wish: 'dinov2' };
  }
  const file = resolve(text);
  if (!existsSync(file))
    throw new UserError(`${file} does not exist. The features must be builtin, ${DINOV2.name}, or a file.`);
  if (name.endsWith('.onnx')) return { wish: 'model', file };
  await featureFilesAt(file);
  return { wish: 'file', file };
}

/** For a scan that names no features. A file that is gone has left its features in the cache. */
export function usualFeatures(
  recorded: ExtractorChoice | undefined,
  { newImages }: { newImages: boolean },
): FeatureWish | ExtractorChoice {
  if (!recorded) return { wish: 'best' };
  if ('file' in recorded)
    return existsSync(recorded.file)
      ? { wish: recorded.kind === 'onnx' ? 'model' : 'file', file: recorded.file }
      : recorded;
  return newImages ? { wish: recorded.kind === 'dinov2' ? 'dinov2' : 'builtin' } : recorded;
}

export async function importedFrom(file: string): Promise<Imported> {
  return { kind: 'imported', file, fingerprint: await fingerprintOf(await featureFilesAt(file)) };
}
