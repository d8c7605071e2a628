import { copyFileSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { mean, min } from 'd3-array';
import { createWork } from '../../src/main/common/work';
import { dot, rowOf } from '../../src/main/compute/matrix';
import { dinov2Extractor } from '../../src/main/features/model-extractors';
import { fileOf, unlabeledItems } from '../../src/main/store/items';
import { Project } from '../../src/main/store/project';
import { featuresOf } from '../../src/main/sources/reading/item-features';
import { trashnetFiles } from '../support/archives';
import { measureCommand } from '../support/command';
import { scratchFolder } from '../support/places';
import { runPeer } from '../support/python';
import { report, rate } from './report';

const EVERY = 4;

/** A quarter of TrashNet. Ours is the whole of `labelpick add`, with its start, hashes and thumbnails. */
export async function timeDinov2(): Promise<void> {
  const folder = scratchFolder();
  const [project, pool] = [join(folder, 'project'), join(folder, 'pool')];
  mkdirSync(pool);
  for (const file of trashnetFiles().filter((_, place) => place % EVERY === 0))
    copyFileSync(file, join(pool, basename(file)));
  await measureCommand(['setup', 'model']);
  const { seconds } = await measureCommand(['add', project, '--pool', pool, '--features', 'dinov2-small']);

  await Project.with(project, async (opened) => {
    const items = unlabeledItems(opened.db);
    const ours = await featuresOf(items, dinov2Extractor(224, console.error), opened, createWork());
    const peer = runPeer<{ batch: number; seconds: number; features: number[][] }>('dinov2.py', {
      files: items.map(fileOf),
      cores: availableParallelism(),
    });
    const cosines = peer.features.map((theirs, row) => {
      const own = rowOf(ours, row);
      return dot(own, theirs) / Math.sqrt(dot(own, own) * dot(theirs, theirs));
    });
    report(`DINOv2 features of ${items.length} files`, seconds, rate(items.length, seconds));
    report(
      `transformers: the same, in batches of ${peer.batch}`,
      peer.seconds,
      rate(items.length, peer.seconds),
    );
    console.log(
      `  Cosine between the two: ${mean(cosines)?.toFixed(4)} on average, ${min(cosines)?.toFixed(4)} at least`,
    );
  });
}
