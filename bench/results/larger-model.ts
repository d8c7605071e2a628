// What DINOv2-base gains over the small model, and what it costs.
import { mean, range } from 'd3-array';
import { createWork } from '../../src/main/common/control/work';
import { seeded, shuffled } from '../../src/main/compute/random';
import { chooseDinov2 } from '../../src/main/features/choice';
import { installDinov2 } from '../../src/main/features/dinov2/install';
import { DATASETS } from '../quality/datasets';
import { describerFor } from '../quality/describe';
import { estimate } from '../quality/gains';
import { cellOf } from '../quality/tables';
import { modelOf, startsUpTo, wanted } from './model';

const SETS = ['Aquarium', 'EuroSAT'] as const;
const [IMAGES, LABELS, SPLITS] = [600, 200, startsUpTo(10)];

export async function compareLargerModel(): Promise<void> {
  await installDinov2(undefined, createWork(), 'base');
  const rows = [];
  for (const dataset of wanted(SETS)) {
    const images = shuffled(DATASETS[dataset].load().train, seeded(0, 'larger')).slice(0, IMAGES);
    const accuracies: number[][] = [];
    for (const size of [undefined, 'base'] as const) {
      const [describer, own] = [await describerFor(images, chooseDinov2('balanced', size)), [] as number[]];
      for (const split of range(SPLITS)) {
        const order = shuffled(images, seeded(split, 'split'));
        const model = await modelOf(describer, { drawn: order.slice(0, LABELS) });
        own.push(100 * (await model.score(order.slice(LABELS))).balanced);
      }
      accuracies.push(own);
    }
    const [small, base] = accuracies;
    const gain = cellOf(estimate(base.map((accuracy, split) => accuracy - small[split])));
    rows.push({ dataset, small: mean(small)?.toFixed(1), gain });
  }
  console.table(rows);
}
