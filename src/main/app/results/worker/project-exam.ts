import { setExam, type Exam } from '../../../analysis/results/exam';
import { once } from '../../../common/control/once';
import { keyOf } from '../../../common/digest';
import { sampleOf, seeded } from '../../../compute/random';
import type { Item } from '../../../domain/items/item';
import { classesOf } from '../../../domain/labels/label';
import { allBatches } from '../../../store/batches';
import { burstNumbering } from '../../../store/bursts';
import { idsUnknownToPeople } from '../../../store/catalogue';
import type { Database } from '../../../store/database';
import { heldOutItems } from '../../../store/held-out';
import { itemsWithIds } from '../../../store/items';
import { testImages, type ProjectModel } from './project-model';

const SAMPLE_SIZE = 2000;

/** The key changes whenever the exam's results could. The exam itself is set only if they are not in the cache. */
export function examOf(model: ProjectModel): { key: string; set: () => Promise<Exam> } {
  const { db } = model.project;
  const [heldOut, burstOf] = [heldOutItems(db), burstNumbering(db)];
  // The model has as good as seen what is in the burst of a label.
  const trained = new Set(model.items.map(({ id }) => burstOf(id)));
  const unseen = idsUnknownToPeople(db).filter((id) => !trained.has(burstOf(id)));
  const [sample, size, test] = [sampleOfItems(db, unseen, SAMPLE_SIZE), unseen.length, testImages(db)];
  const images = test.map(({ id, label }) => ({
    id,
    truth: classesOf(label),
    group: heldOut.get(id) ?? burstOf(id),
  }));
  const hashes = [...sample, ...test].map(({ hash }) => hash);
  // Shares near the line would flip the leading figure, and a forecast could not be held against its outcome.
  const measure = allBatches(db).find(({ forecast }) => forecast?.measure === 'balanced')?.forecast?.measure;
  return {
    key: keyOf(model.key, model.names, model.origins, images, size, hashes, measure),
    set: once(async () =>
      setExam(model, {
        unlabeled: { sample: await model.featuresOf(sample), size },
        test: { images, features: await model.featuresOf(test) },
        measure,
      }),
    ),
  };
}

export function sampleOfItems(db: Database, ids: number[], most: number): Item[] {
  return itemsWithIds(
    db,
    sampleOf(ids.length, most, seeded(0, 'pool sample')).map((place) => ids[place]),
  );
}
