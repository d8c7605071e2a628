// One cell again, with a real detector: small, from pretrained weights, trained on the CPU.
import { mean, range } from 'd3-array';
import { shuffled, seeded } from '../../src/main/compute/random';
import { pythonWith, runPeer } from '../support/python';
import { drawOf, headWithin, rankingOf } from './order';
import { picturesOf, type Picture } from './sets';

const [SEEDS, BUDGET] = [4, 400];

export async function trainDetectors(): Promise<void> {
  const python = pythonWith('detector', ['torch', 'timm', 'pycocotools']);
  const pictures = await picturesOf('Aquarium');
  const plain = (some: Picture[]) => some.map(({ file, boxes }) => ({ file, boxes }));
  const rows = [];
  for (const seed of range(SEEDS)) {
    const draw = drawOf('Aquarium', pictures, seed, true);
    const rankings = [
      shuffled(draw.pool, seeded(seed, 'random', 0)),
      (await rankingOf(draw)).map(({ picture }) => picture),
    ];
    const [random, auto] = runPeer<number[]>(
      'detector.py',
      {
        seed,
        classes: draw.classCount,
        test: plain(draw.test),
        trainings: rankings.map((ranking) => plain([...draw.labeled, ...headWithin(ranking, BUDGET)])),
      },
      python,
    );
    rows.push({ seed, random, auto });
    console.error(rows.at(-1));
  }
  console.table([
    ...rows,
    { seed: 'mean', random: mean(rows, ({ random }) => random), auto: mean(rows, ({ auto }) => auto) },
  ]);
}
