// A scripted annotator, who makes no mistake, labels 2,000 images from 300 labels. It counts keys, and not looking.
import { copyFileSync, cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { finish } from '../../src/main/api/contract';
import { seeded, shuffled } from '../../src/main/compute/random';
import { digest } from '../../src/main/common/digest';
import { Annotator } from '../../test/support/annotator';
import { wanted } from '../results/model';
import { imagesInArchive } from '../support/archives';
import { withEngine } from '../support/engine';
import { cacheFolder, scratchFolder } from '../support/places';
import { withSitting } from './window';

const SETS = ['eurosat', 'trashnet', 'plankton'];
const [LABELS, BATCH] = [300, 2000];

const classOf = (file: string): string => basename(dirname(file));

export async function countKeys(): Promise<void> {
  const rows = [];
  for (const set of wanted(SETS)) {
    const all = imagesInArchive(`photos/${set}.tar.gz`, set).map(({ file }) => file);
    const files = shuffled(all, seeded(0, 'labeling')).slice(0, LABELS + BATCH);
    const truths = new Map(files.map((file) => [digest(readFileSync(file)), classOf(file)]));
    const project = join(scratchFolder(), `${set}.labelpick`);
    cpSync(await projectOf(set, files), project, { recursive: true });
    const budget = await withEngine(async (api) => {
      // An owner knows the classes, also those that have no label yet.
      for (const name of new Set(truths.values()))
        await finish(api.describeClass({ project, name, description: '' }));
      return (await api.status({ project })).pool;
    });

    const { strokes, screens, singles, exceptions, typed } = await withSitting(
      project,
      budget,
      async (page) => {
        const annotator = new Annotator(page, (source) => truths.get(basename(source)) ?? '');
        await annotator.label();
        return annotator;
      },
    );
    const { labeled, wrong, paces } = await withEngine(async (api) => {
      const labels = new Map((await api.marks({ project })).labels);
      const images = await api.images({ project, ids: [...labels.keys()] });
      return {
        labeled: labels.size - LABELS,
        wrong: images.filter(({ id, hash }) => labels.get(id) !== truths.get(hash)).length,
        paces: (await api.ledger({ project })).paces,
      };
    });
    rows.push({
      set,
      labeled,
      wrong,
      screens,
      singles,
      exceptions,
      typed,
      planted: paces[0].planted,
      'keys and clicks an image': (strokes / labeled).toFixed(3),
    });
    console.error(rows.at(-1));
  }
  console.table(rows);
}

/** The pool's names tell no class. Its features take minutes, so the project is kept. */
async function projectOf(set: string, files: string[]): Promise<string> {
  const folder = join(cacheFolder('labeling'), set);
  const [project, pool, labels] = ['project.labelpick', 'pool', 'labels'].map((name) => join(folder, name));
  files.forEach((file, place) => {
    const copy = join(place < LABELS ? join(labels, classOf(file)) : pool, `${place}${extname(file)}`);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(file, copy);
  });
  await withEngine((api) => finish(api.add({ project, pool, labels, features: 'dinov2' })));
  return project;
}
