import { setExam, type Exam } from '../../../analysis/results/exam';
import { keyOf } from '../../../common/digest';
import { once } from '../../../common/once';
import { sampleOf, seeded } from '../../../compute/random';
import type { Item } from '../../../domain/item';
import { burstsOf } from '../../../store/bursts';
import { idsUnknownToPeople } from '../../../store/catalogue';
import type { Database } from '../../../store/database';
import { heldOutItems } from '../../../store/held-out';
import { itemsWithIds } from '../../../store/items';
import { chosenByStrategies } from '../../../store/picks';
import { testImages, type ProjectModel } from './project-model';

const SAMPLE_SIZE = 2000;

/** The key changes whenever the exam's results could. The exam itself is set only if they are not in the cache. */
export function examOf(model: ProjectModel): { key: string; set(): Promise<Exam> } {
  const { db } = model.project;
  const [{ sample, size }, test] = [sampleOfPool(db, SAMPLE_SIZE), testImages(db)];
  const [chosen, heldOut, bursts] = [chosenByStrategies(db), heldOutItems(db), burstsOf(db)];
  const labels = model.items.map(({ id }) => ({ id, isChosen: chosen.has(id) }));
  const images = test.map(({ id, label }) => ({ id, label, group: heldOut.get(id) ?? bursts.get(id) }));
  const hashes = [...sample, ...test].map(({ hash }) => hash);
  return {
    key: keyOf(model.key, model.names, labels, images, size, hashes),
    set: once(async () =>
      setExam({
        ...model,
        labels,
        unlabeled: { sample: await model.featuresOf(sample), size },
        test: { images, features: await model.featuresOf(test) },
      }),
    ),
  };
}

/** A uniform one, of the images that people have not labeled, and how many of those there are. */
export function sampleOfPool(db: Database, most: number): { sample: Item[]; size: number } {
  const unknown = idsUnknownToPeople(db);
  const ids = sampleOf(unknown.length, most, seeded(0, 'pool sample')).map((place) => unknown[place]);
  return { sample: itemsWithIds(db, ids), size: unknown.length };
}
