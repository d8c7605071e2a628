import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../common/messages/errors';
import { DINOV2, DINOV2_BASE, DINOV2_NAMES, sizeNamed, type Quality } from '../../domain/machine/model';
import { chooseDinov2, isGreyPixels, type ExtractorChoice, type Imported } from '../../features/choice';
import { featureFilesAt, fingerprintOf } from '../../formats/feature-files';

/** What the user asks for. It becomes an `ExtractorChoice` once the images or the file have been looked at. */
export type FeatureRequest =
  | { use: 'default' | 'builtin' }
  | { use: 'dinov2'; quality?: Quality; name?: string; isRenewal?: boolean }
  | { use: 'model' | 'file'; file: string };

type Asked = { features?: string; quality?: Quality; renewFeatures?: boolean };

/** Undefined if it asks for nothing. */
export async function checkFeatures({
  features: text,
  quality,
  renewFeatures,
}: Asked): Promise<FeatureRequest | undefined> {
  const name = text?.toLowerCase();
  if (name === undefined ? (quality ?? renewFeatures) : DINOV2_NAMES.includes(name))
    return { use: 'dinov2', name, quality, isRenewal: renewFeatures };
  if (text === undefined || name === undefined) return undefined;
  if (quality)
    throw new UserError({
      text: `Only DINOv2 has qualities, and ${text} has none.`,
      remedy: { leaveOut: 'quality' },
    });
  if (name === 'builtin') return { use: 'builtin' };
  const file = resolve(text);
  if (!existsSync(file))
    throw new UserError(
      `${file} does not exist. The features must be builtin, ${DINOV2.name}, ${DINOV2_BASE.name}, or a file.`,
    );
  if (name.endsWith('.onnx')) return { use: 'model', file };
  await featureFilesAt(file);
  return { use: 'file', file };
}

/**
 * What a scan is to use. Only a request for something else has the images read again. A file that is gone has
 * left its features in the cache.
 */
export function featuresToUse(
  asked: FeatureRequest | undefined,
  recorded: ExtractorChoice | undefined,
  { newImages }: { newImages: boolean },
): FeatureRequest | ExtractorChoice {
  if (asked?.use === 'dinov2' && recorded?.kind === 'dinov2') {
    const [quality, size] = [
      asked.quality ?? recorded.quality,
      asked.name ? sizeNamed(asked.name) : recorded.size,
    ];
    const isSame = quality === recorded.quality && size === recorded.size;
    return isSame && !asked.isRenewal ? recorded : chooseDinov2(quality, size);
  }
  if (asked || !recorded) return asked ?? unaskedFeatures();
  if ('file' in recorded)
    return existsSync(recorded.file)
      ? { use: recorded.kind === 'onnx' ? 'model' : 'file', file: recorded.file }
      : recorded;
  // Pixels suit only images of about their size. Those in colour were asked for, and grey ones are the default.
  if (!newImages || recorded.kind !== 'pixels') return recorded;
  return isGreyPixels(recorded) ? unaskedFeatures() : { use: 'builtin' };
}

/** A machine that is never to run a model can say so once, for all its projects. */
function unaskedFeatures(): FeatureRequest {
  const name = process.env.LABELPICK_FEATURES;
  if (name && name !== 'builtin')
    throw new UserError(`LABELPICK_FEATURES can only be builtin, and is "${name}". Mend it, or unset it.`);
  return { use: name ? 'builtin' : 'default' };
}

export async function importedFrom(file: string): Promise<Imported> {
  return { kind: 'imported', file, fingerprint: await fingerprintOf(await featureFilesAt(file)) };
}
