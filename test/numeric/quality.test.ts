// A small check of the recommended strategy, on the bundled Fashion-MNIST. bench:quality is the real one.
import { maxIndex, mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { fromRows, perRow, rowOf, stackRows, takeRows } from '../../src/main/compute/matrix';
import { normals, seeded } from '../../src/main/compute/random';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { classify, fitClassifier } from '../../src/main/learning/linear/classifier';
import { examplesOf } from '../../src/main/selection/labels';
import { fashionSelection } from '../support/fashion-selection';
import { clouds } from '../support/numbers';
import { itemsOf, pick, selectionOf } from '../support/selections';

const examples = await examplesOf((await fashionSelection({ pool: 1, labeled: 600 })).labeled);
const blurredBy = (deviation, random) => (row) =>
  normals(row.length, deviation, random).map((noise, i) => Math.min(1, Math.max(0, row[i] + noise)));

/** 100 labels, a test set of 250, and a pool of 250 sound images among 250 noisy ones and 500 near-copies. */
function messyTrial(seed) {
  const random = seeded(seed, 'messy');
  const rows = range(600).map((row) => (row + 150 * seed) % 600);
  const [labeled, test, sound] = [rows.slice(0, 100), rows.slice(100, 350), rows.slice(350)];
  const sources = [...sound, ...sound, ...range(500).map((copy) => sound[copy % 5])];
  const features = fromRows(
    sources.map((row, place) =>
      blurredBy(place < 250 ? 0 : place < 500 ? 1 : 0.005, random)(rowOf(examples.features, row)),
    ),
  );
  return {
    labeled: takeExamples(examples, labeled),
    test: takeExamples(examples, test),
    pool: { ...takeExamples(examples, sources), features },
  };
}

async function accuracyWith({ labeled, pool, test }, picks) {
  const bought = takeExamples(pool, picks);
  const classifier = await fitClassifier({
    ...labeled,
    features: stackRows(labeled.features, bought.features),
    targets: [...labeled.targets, ...bought.targets],
  });
  return mean(
    perRow(await classify(classifier, test.features), (row, place) =>
      Number(maxIndex(row) === test.targets[place][0]),
    ),
  );
}

test('on a messy pool auto passes a bar that random fails', async () => {
  const results = { auto: [], random: [] };
  for (const seed of range(4)) {
    const trial = messyTrial(seed);
    for (const name of Object.keys(results)) {
      const picks = await pick(
        name,
        selectionOf(trial.pool.features, trial.labeled, { seed, budget: { items: 120 } }),
      );
      const wasted = Math.max(0, picks.filter((row) => row >= 250).length - 5) / picks.length;
      results[name].push({
        wasted,
        gained: (await accuracyWith(trial, picks)) - (await accuracyWith(trial, [])),
      });
    }
  }
  const passes = (name) => ({
    thrifty: mean(results[name], ({ wasted }) => wasted) < 0.05,
    useful: mean(results[name], ({ gained }) => gained) > 0.04,
  });
  expect(passes('auto'), JSON.stringify(results)).toEqual({ thrifty: true, useful: true });
  expect(passes('random'), JSON.stringify(results)).toEqual({ thrifty: false, useful: false });
});

test('aiming for equal classes buys more of a rare one than aiming for the pool', async () => {
  const common = range(200, 600).filter((row) => examples.targets[row][0] < 3 || row % 5 === 0);
  const selection = selectionOf(takeRows(examples.features, common), takeExamples(examples, range(200)), {
    budget: { items: 50 },
  });
  const rare = async (aim) =>
    (await pick('auto', selection, { options: { aim } })).filter(
      (row) => examples.targets[common[row]][0] >= 3,
    ).length;
  expect(await rare('classes')).toBeGreaterThan((await rare('pool')) + 3);
});

test.each(['auto', 'dulo'])('%s buys its share of classes that the labels lack', async (name) => {
  const known = range(300).filter((row) => examples.targets[row][0] < 7);
  const labeled = { ...takeExamples(examples, known), classCount: 7 };
  const picks = await pick(
    name,
    selectionOf(takeRows(examples.features, range(300, 600)), labeled, { budget: { items: 60 } }),
  );
  expect(picks.filter((row) => examples.targets[300 + row][0] >= 7).length / 60).toBeGreaterThan(0.3);
});

test('with meaningless labels, auto says that it draws at random', async () => {
  const notes = [];
  const labeled = {
    ...clouds(120, 10, 1, 1),
    targets: range(120).map((row) => [row % 4]),
    classCount: 4,
  };
  await pick(
    'auto',
    selectionOf(clouds(50, 10, 1, 2).features, labeled, { note: (note) => notes.push(note.text ?? note) }),
  );
  expect(notes).toEqual([
    expect.stringContaining('Imported features'),
    expect.stringContaining('largely a random draw'),
  ]);
});

test.each(['auto', 'facility', 'kcenter'])('%s leaves to the last what is pending already', async (name) => {
  const pool = takeRows(examples.features, range(100, 200));
  const selection = selectionOf(pool, takeExamples(examples, range(100)));
  const first = (await pick(name, selection)).slice(0, 10);
  const again = await pick(name, selection, { pending: itemsOf(takeRows(pool, first)) });
  expect(again.slice(-10).toSorted()).toEqual(first.toSorted());
});
