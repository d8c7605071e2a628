// Whether bursts are found where there are some and nowhere else, and whether the stated accuracy is then that on new things.
import { flatGroup, groups, mean, range, sum } from 'd3-array';
import { findBursts } from '../../src/main/analysis/bursts/find-bursts';
import { accuraciesOf } from '../../src/main/analysis/results/scoring';
import { createWork } from '../../src/main/common/control/work';
import { percent } from '../../src/main/common/messages/words';
import { seeded, shuffled } from '../../src/main/compute/random';
import { figureBy } from '../../src/main/domain/results/evaluation';
import { Measure } from '../../src/main/domain/results/forecast';
import { chooseDinov2 } from '../../src/main/features/choice';
import { DATASETS } from '../quality/datasets';
import { describerFor, type Describer } from '../quality/describe';
import type { Example } from '../quality/example';
import { signFrames } from '../support/signs';
import { modelOf } from './model';

const STARTS = 20;
const [LABELED_SIGNS, LABELED_FRAMES, TEST_SAMPLE] = [60, 600, 100];

export async function measureBursts(): Promise<void> {
  const frames = signFrames();
  const describer = await describerFor(frames, chooseDinov2());
  const inOrder = (place: number): string => `${place}.jpg`;
  const found: { set: string; order: string; bursts: number[][]; of: Example[] }[] = [
    { set: 'Signs', order: 'as taken', bursts: await burstsAmong(frames, inOrder, describer), of: frames },
  ];
  const sets = {
    Signs: frames,
    ...Object.fromEntries(
      (['EuroSAT', 'Caltech-101', 'TrashNet', 'Plankton'] as const).map((name) => [
        name,
        DATASETS[name].load().train,
      ]),
    ),
  };
  for (const [set, sorted] of Object.entries<Example[]>(sets)) {
    const mixed = shuffled(sorted, seeded(0, 'files'));
    const add = async (order: string, of: Example[], pathOf: (place: number) => string) =>
      found.push({ set, order, of, bursts: await burstsAmong(of, pathOf, describer) });
    await add('shuffled', mixed, inOrder);
    if (sorted === frames) continue;
    await add('by class', sorted, inOrder);
    await add('in class folders', sorted, (place) => sorted[place].id);
  }
  console.table(
    found.map(({ set, order, bursts, of }) => ({
      set,
      order,
      bursts: bursts.length,
      'images in one': percent(sum(bursts, ({ length }) => length) / of.length),
    })),
  );

  const numbers = new Map(
    found[0].bursts.flatMap((rows) => rows.map((row) => [frames[row] as Example, rows[0]])),
  );
  const alone = new Map(frames.map((frame, row) => [frame as Example, row]));
  const figures = [];
  for (const seed of range(STARTS))
    for (const [bursts, known] of [
      ['found', numbers],
      ['ignored', alone],
    ] as const) {
      const burstOf = (frame: Example): number => known.get(frame) ?? alone.get(frame) ?? -1;
      figures.push(...(await figuresOn(frames, burstOf, describer, seed)).map((one) => ({ bursts, ...one })));
    }
  console.table(
    flatGroup(
      figures,
      (one) => one.labels,
      (one) => one.measure,
      (one) => one.basis,
      (one) => one.bursts,
    ).map(([labels, measure, basis, bursts, own]) => ({
      labels,
      measure,
      basis,
      bursts,
      stated: percent(mean(own, ({ accuracy }) => accuracy) ?? 0),
      'on unseen signs': percent(mean(own, ({ truth }) => truth) ?? 0),
      'interval holds': percent(
        mean(own, ({ low, high, truth }) => Number(low <= truth && truth <= high)) ?? 0,
      ),
    })),
  );
}

function burstsAmong(
  examples: Example[],
  pathOf: (place: number) => string,
  describer: Describer,
): Promise<number[][]> {
  const shots = examples.map(({ id }, place) => ({
    folder: '',
    path: pathOf(place),
    hash: id,
    isApart: false,
  }));
  return findBursts(shots, () => describer.features(examples), createWork());
}

/** The test sample has one image each of bursts with no label, as the product draws it. */
async function figuresOn(
  frames: ReturnType<typeof signFrames>,
  burstOf: (frame: Example) => number,
  describer: Describer,
  seed: number,
) {
  const mixed = shuffled(frames, seeded(seed, 'frames'));
  const figures = [];
  const signs = groups(mixed, ({ sign }) => sign).map(([, own]) => own);
  const labelings = {
    [`all frames of ${LABELED_SIGNS} signs`]: signs.slice(0, LABELED_SIGNS).flat(),
    [`${LABELED_FRAMES} frames at random`]: mixed.slice(0, LABELED_FRAMES),
  };
  for (const [labels, drawn] of Object.entries(labelings)) {
    const [seen, trained] = [new Set(drawn.map(({ sign }) => sign)), new Set(drawn.map(burstOf))];
    const pool = mixed.filter((frame) => !trained.has(burstOf(frame)));
    const test = groups(shuffled(pool, seeded(seed, 'test sample')), burstOf)
      .map(([, [first]]) => first)
      .slice(0, TEST_SAMPLE);
    const model = await modelOf(describer, { drawn, burstOf });
    const truths = await model.score(frames.filter(({ sign }) => !seen.has(sign)));
    for (const [basis, images] of Object.entries({ labels: [], 'test sample': test })) {
      const stated = accuraciesOf(await (await model.exam(pool, images)).grade(), model.metric);
      for (const measure of Measure.options)
        figures.push({ labels, basis, measure, truth: truths[measure], ...figureBy(measure, stated) });
    }
  }
  return figures;
}
