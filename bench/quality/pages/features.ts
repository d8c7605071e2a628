import { maxIndex, mean, range } from 'd3-array';
import { perRow } from '../../../src/main/compute/matrix';
import { permutation, seeded, shuffled } from '../../../src/main/compute/random';
import { QUALITIES } from '../../../src/main/domain/machine/model';
import { chooseDinov2, type RunnableChoice } from '../../../src/main/features/choice';
import type { Extractor } from '../../../src/main/features/extractor';
import { takeExamples } from '../../../src/main/learning/examples/examples';
import { classify, fitClassifier } from '../../../src/main/learning/linear/classifier';
import { scratchFolder } from '../../support/places';
import { publishedDinov2 } from '../../support/published-dinov2';
import { DATASETS, type DatasetName } from '../datasets';
import { describerFor } from '../describe';
import { signed } from '../gains';
import { remember } from '../results';
import { table } from '../tables';
import { writePage } from './page';

const SETS = ['Caltech-101, judging half', 'CIFAR-10', 'Aquarium', 'NEU-DET', 'TrashNet'] as const;
const [IMAGES, LABELS, SPLITS] = [400, 200, 20];

export async function writeFeaturesPage(): Promise<string> {
  const rows: string[][] = [];
  for (const name of SETS) {
    const reference = await remember(['features', name, 'published'], () =>
      probe(name, publishedDinov2(scratchFolder())),
    );
    const others: number[] = [];
    for (const choice of QUALITIES.map((quality) => chooseDinov2(quality)))
      others.push(await remember(['features', name, choice], () => probe(name, choice)));
    rows.push([name, reference.toFixed(1), ...others.map((accuracy) => signed(accuracy - reference))]);
  }
  return writePage(
    'features.md',
    `# What DINOv2's features see at each quality

\`npm run bench:quality\` writes this page. A logistic regression learns from ${LABELS} of ${IMAGES} images, and is tested on the
others, over ${SPLITS} splits. The first column is its accuracy with the model as its makers run it: the middle of the image
at 224 pixels, in float32. The others are points beside that.

${table(['Set', 'As published', ...QUALITIES.map((quality) => `\`${quality}\``)], rows)}
`,
  );
}

async function probe(name: DatasetName, choice: RunnableChoice | Extractor): Promise<number> {
  const images = shuffled(DATASETS[name].load().train, seeded(0, 'probe')).slice(0, IMAGES);
  const examples = {
    features: await (await describerFor(images, choice)).features(images),
    targets: images.map(({ label }) => [label]),
    classCount: DATASETS[name].classCount,
  };
  const accuracies: number[] = [];
  for (const split of range(SPLITS)) {
    const rows = permutation(IMAGES, seeded(split, 'probe'));
    const [train, test] = [rows.slice(0, LABELS), rows.slice(LABELS)].map((part) =>
      takeExamples(examples, part),
    );
    const chances = await classify(await fitClassifier(train), test.features);
    accuracies.push(
      mean(perRow(chances, (row, place) => Number(maxIndex(row) === test.targets[place][0]))) ?? NaN,
    );
  }
  return 100 * (mean(accuracies) ?? NaN);
}
