// The whole of `labelpick select` on 200,000 images with regions, once their features are made.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { chunksOf } from '../../src/main/common/collections/chunks';
import { digest } from '../../src/main/common/digest';
import { fromRows } from '../../src/main/compute/matrix';
import { seeded, normals, integerBelow } from '../../src/main/compute/random';
import { PACKED_BYTES, REGIONS_PER_IMAGE } from '../../src/main/compute/regions';
import type { RunnableChoice } from '../../src/main/features/choice';
import { extractorFor } from '../../src/main/features/extractors';
import { extractorOf } from '../../src/main/sources/features/extractor-choice';
import { itemsIn, applyItemChanges } from '../../src/main/store/items';
import { Project } from '../../src/main/store/project';
import { requirePoolSources } from '../../src/main/store/sources';
import { write } from '../../test/support/files';
import { report } from '../speed/report';
import { imagesInArchive, TRASHNET } from '../support/archives';
import { measureCommand } from '../support/command';
import { scratchFolder } from '../support/places';
import { picturesOf } from './sets';

const [POOL, LABELED, BUDGET] = [200_000, 300, 5000];
const CHUNK = 1000;
/** Of an int8's range. It moves a region about as far as its nearest neighbours are. */
const JITTER = 24;

/**
 * Reading so many photographs would take hours. So each item is a real picture's features and regions with noise
 * on them, written straight into the cache, and has no file.
 */
export async function timeRegions(): Promise<void> {
  const pictures = [...(await picturesOf('Aquarium')), ...(await picturesOf('NEU-DET'))].map(
    ({ boxes, features, regions }) => ({ boxes, features: features.slice(), regions }),
  );
  const folder = scratchFolder();
  const project = join(folder, 'made.labelpick');
  const pool = join(folder, 'pool');
  write(join(pool, 'first.jpg'), readFileSync(imagesInArchive(...TRASHNET)[0].file));
  await measureCommand(['add', project, '--pool', pool, '--task=boxes', '--features=dinov2-small']);

  const random = seeded(0, 'made regions');
  const noise = normals(2 ** 20 + PACKED_BYTES, 1, random);
  const sources = range(POOL + LABELED).map(() => pictures[integerBelow(pictures.length, random)]);
  await Project.with(project, ({ db, cache }) => {
    const { id: extractor } = extractorFor(extractorOf(db) as RunnableChoice, () => {});
    const [source] = requirePoolSources(db);
    const [{ hash: real }] = itemsIn(db, source);
    const summary = {
      thumbnail: { type: 'image/png', bytes: Buffer.alloc(0) },
      quality: { ...cache.qualities([real])[0], sketch: undefined },
    };
    const sketchLength = cache.sketch(real)?.length ?? 0;

    for (const rows of chunksOf(range(sources.length), CHUNK)) {
      const known = rows.map((row) => ({
        path: `${row}.jpg`,
        file: join(pool, `${row}.jpg`),
        stamp: '',
        hash: digest(String(row)),
        width: 384,
        height: 512,
        remark: null,
        capture: '{}',
      }));
      const stretch = (): Float32Array => noise.subarray(integerBelow(2 ** 20, random));
      const features = fromRows(
        rows.map((row) => ((own) => sources[row].features.map((value, i) => value + own[i]))(stretch())),
      );
      const regions = rows.map((row) => {
        const [bytes, own] = [sources[row].regions.slice(), stretch()];
        const levels = new Int8Array(bytes.buffer, 0, REGIONS_PER_IMAGE * features.columns);
        for (let i = 0; i < levels.length; i++)
          levels[i] = Math.max(-127, Math.min(127, levels[i] + JITTER * own[i]));
        return bytes;
      });
      cache.saveImages(
        known.map((image) => ({
          known: image,
          summary: {
            ...summary,
            sketch: Uint8Array.from(stretch().subarray(0, sketchLength), (value) => 128 + 30 * value),
          },
        })),
        { extractor, hashes: known.map(({ hash }) => hash), features, regions: Buffer.concat(regions) },
      );
      db.transaction(() => applyItemChanges(db, source, { added: known, updated: [], missing: [] }))();
    }
  });

  for (const row of range(LABELED)) {
    const lines = sources[row].boxes.map(({ label, x, y, width, height }) =>
      [label, x + width / 2, y + height / 2, width, height].join(' '),
    );
    write(join(folder, `labels/${row}.txt`), lines.join('\n'));
  }
  await measureCommand(['add', project, '--labels', join(folder, 'labels')]);
  for (const backend of ['tensorflow', 'wasm']) {
    const args = [
      'select',
      project,
      '--no-scan',
      '--afresh',
      `--budget=${BUDGET}`,
      '--price=0.02',
      '--price-per-box=0.05',
    ];
    const { seconds, peakBytes } = await measureCommand(args, { LABELPICK_BACKEND: backend });
    report(
      `${backend}: ${BUDGET.toLocaleString('en')} of ${POOL.toLocaleString('en')} with regions`,
      seconds,
      `${(peakBytes / 1e9).toFixed(2)} GB`,
    );
  }
}
