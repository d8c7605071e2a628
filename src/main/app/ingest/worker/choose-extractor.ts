import { readFile } from 'node:fs/promises';
import pMap, { pMapSkip } from 'p-map';
import type { Work } from '../../../common/control/work';
import { sampleOf, seeded } from '../../../compute/random';
import { sizeNamed } from '../../../domain/machine/model';
import {
  chooseBuiltin,
  chooseDefault,
  chooseDinov2,
  smallSizeOf,
  type ExtractorChoice,
} from '../../../features/choice';
import { inspectModel } from '../../../features/model-extractors';
import { fingerprintOf } from '../../../formats/feature-files';
import { CONCURRENCY, decode } from '../../../images/decode';
import { withImage } from '../../../images/open-image';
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

/** Empty if the images are large, since their pixels then decide nothing, and take long to decode. */
async function decodeSample(files: string[]): Promise<Pixels[]> {
  const sample = sampleOf(files.length, SAMPLE_SIZE, seeded(0, 'extractor sample'));
  // What cannot be read is reported by the pass that follows.
  const readEach = <Result>(read: (bytes: Buffer) => Promise<Result>): Promise<Result[]> =>
    pMap(
      sample,
      (place) =>
        readFile(files[place])
          .then(read)
          .catch((): typeof pMapSkip => pMapSkip),
      { concurrency: CONCURRENCY },
    );
  const sizes = await readEach((bytes) =>
    withImage(bytes, ({ width, height }) => Promise.resolve({ width, height })),
  );
  return smallSizeOf(sizes) ? readEach(async (bytes) => (await decode(bytes)).pixels) : [];
}
