import { readFile } from 'node:fs/promises';
import pMap, { pMapSkip } from 'p-map';
import type { Work } from '../../../common/control/work';
import { sampleOf, seeded } from '../../../compute/random';
import { sizeNamed } from '../../../domain/machine/model';
import { chooseBuiltin, chooseDefault, chooseDinov2, type ExtractorChoice } from '../../../features/choice';
import { inspectModel } from '../../../features/model-extractors';
import { fingerprintOf } from '../../../formats/feature-files';
import { CONCURRENCY, decode } from '../../../images/decode';
import type { Pixels } from '../../../images/pixels';
import { importedFrom, type FeatureRequest } from '../../../sources/features/feature-request';

const SAMPLE_SIZE = 16;

/** What a request means for these image files. */
export async function chooseExtractor(
  wanted: FeatureRequest | ExtractorChoice,
  files: string[],
  work: Work,
): Promise<ExtractorChoice> {
  if ('kind' in wanted) return wanted;
  if ('file' in wanted) {
    const { use, file } = wanted;
    if (use === 'file') return importedFrom(file);
    return {
      kind: 'onnx',
      file,
      fingerprint: await fingerprintOf([file]),
      ...(await inspectModel(file, work.notify)),
    };
  }
  if (wanted.use === 'dinov2') return chooseDinov2(wanted.quality, sizeNamed(wanted.name));
  const sample = await decodeSample(files);
  return wanted.use === 'builtin' ? chooseBuiltin(sample) : chooseDefault(sample);
}

function decodeSample(files: string[]): Promise<Pixels[]> {
  // What cannot be read is reported by the pass that follows.
  const pixelsOf = (place: number): Promise<Pixels | typeof pMapSkip> =>
    readFile(files[place])
      .then(decode)
      .then(
        ({ pixels }) => pixels,
        () => pMapSkip,
      );
  return pMap(sampleOf(files.length, SAMPLE_SIZE, seeded(0, 'extractor sample')), pixelsOf, {
    concurrency: CONCURRENCY,
  });
}
