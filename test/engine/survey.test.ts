import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { mean, range } from 'd3-array';
import { beforeAll, describe, expect, test } from 'vitest';
import { flagsOf } from '../../src/main/analysis/survey/image-scores';
import { FINDINGS } from '../../src/main/api/contract';
import { rowOf } from '../../src/main/compute/matrix';
import { imagesIn, startEngine } from '../support/engine';
import { writeNpy } from '../support/feature-files';
import { newFolder, writeDataset, writeFlawedDataset } from '../support/files';
import { clouds } from '../support/numbers';

const { api, run, cli } = startEngine();
const folderOf = ({ path }) => dirname(path);
const floats = async (blob) => new Float32Array(await blob.arrayBuffer());

test.each([
  ['whose camera makes no sharp edge has only its worst flagged', [0.4, 0.7, 0.8, 0.85, 1], [0]],
  ['that is mostly blurred has all of those flagged', [0.4, 0.7, 0.8, 0.85, 1.9], [0, 1, 2, 3]],
])('a pool %s', (_, sharpnesses, blurred) => {
  const sound = { width: 99, height: 99, shadows: 0.1, highlights: 0.9, contrast: 0.8, noise: 0 };
  const sketch = Uint8Array.of(0, 255);
  const flags = flagsOf(range(200).map((row) => ({ ...sound, sketch, sharpness: sharpnesses[row % 5] })));
  expect(range(5).filter((row) => flags[row])).toEqual(blurred);
});

describe('a pool with known flaws, and labels that lack trousers', () => {
  let project, images;
  const named = (ending) => images.filter(({ path }) => basename(path) === ending);
  async function flagged(finding) {
    const flags = new Uint16Array(await (await api.survey({ project })).flags.arrayBuffer());
    return images.filter(({ id }) => flags[id] & (1 << FINDINGS.indexOf(finding)));
  }
  const findingOf = async (finding) =>
    (await api.health({ project })).findings.find(({ name }) => name === finding);

  beforeAll(async () => {
    ({ project } = await run(api.add(await writeFlawedDataset(newFolder(), { withoutClass: 'trouser' }))));
    images = await imagesIn(api, project);
    expect(await api.health({ project })).toBeNull();
    await run(api.makeSurvey({ project }));
  });

  test.each(['blurry', 'dark', 'bright', 'blank', 'noisy', 'oddSize'])(
    '%s finds its five images, and few others',
    async (finding) => {
      const found = await flagged(finding);
      expect(found.filter((image) => folderOf(image) === finding)).toHaveLength(5);
      expect(found.length).toBeLessThan(5 + 0.03 * images.length);
    },
  );

  test('duplicates come in their groups, and nothing is excluded', async () => {
    expect(await flagged('exactDuplicates')).toEqual(named('200.png'));
    expect(await flagged('nearDuplicates')).toEqual(expect.arrayContaining(named('201.png')));
    expect(await findingOf('exactDuplicates')).toMatchObject({ images: 2, groups: 1 });
    const groups = new Int32Array(await (await api.survey({ project })).groups.arrayBuffer());
    expect(new Set(named('201.png').map(({ id }) => groups[id])).size).toBe(1);
    expect((await api.status({ project })).excluded).toBe(0);
  });

  test('the largest cluster far from every label is the missing class', async () => {
    const [ids] = (await api.health({ project })).clusters;
    expect(
      mean(await api.images({ project, ids }), (image) => Number(folderOf(image) === 'trouser')),
    ).toBeGreaterThan(0.7);
  });

  test('a threshold is kept in the project, and can go back', async () => {
    await api.setThreshold({ project, finding: 'dark', threshold: 0.99 });
    expect((await findingOf('dark')).images).toBeGreaterThan(100);
    await api.setThreshold({ project, finding: 'dark', threshold: null });
    expect(await findingOf('dark')).toMatchObject({ threshold: 0.3, images: (await flagged('dark')).length });
  });

  test('more like this starts with its duplicate, and an explanation names its class', async () => {
    const twins = named('201.png').map(({ id }) => id);
    expect((await api.similar({ project, ids: [twins[0]] })).slice(0, 2)).toEqual(twins);
    expect((await api.explain({ project, id: twins[0] })).standsFor[0]).toBe(twins[1]);

    const boots = images.filter((image) => folderOf(image) === 'ankle boot' && image.folder.endsWith('pool'));
    const explanations = await Promise.all(boots.map(({ id }) => api.explain({ project, id })));
    expect(mean(explanations, ({ likely }) => Number(likely[0].class === 'ankle boot'))).toBeGreaterThan(0.7);
    expect(
      mean(explanations, ({ nearestLabeled }) => Number(nearestLabeled[0].class === 'ankle boot')),
    ).toBeGreaterThan(0.7);
  });

  test('the map has every image, and keeps a class together', async () => {
    expect(await api.map({ project })).toBeNull();
    await run(api.makeMap({ project }));
    const points = await floats(await api.map({ project }));
    const at = ({ id }) => [points[2 * id], points[2 * id + 1]];
    expect(images.flatMap(at).every((value) => value >= 0 && value <= 1)).toBe(true);
    const spread = (some) =>
      mean(some, (a) => mean(some, (b) => Math.hypot(at(a)[0] - at(b)[0], at(a)[1] - at(b)[1])));
    expect(spread(images.filter((image) => folderOf(image) === 'trouser'))).toBeLessThan(spread(images) / 2);
  });

  test('the labeling order spreads over the classes, and passes over what cannot be made out', async () => {
    const order = await api.images({ project, ids: await run(api.labelingOrder({ project })) });
    expect(order.slice(0, 5).map(folderOf)).toContain('trouser');
    expect(order.filter((image) => ['blank', 'blurry', 'noisy'].includes(folderOf(image)))).toEqual([]);
  });

  test('a batch is compared as it stands, with random ones of its cost', async () => {
    await run(api.select({ project, money: '2', pricing: { kind: 'flat', price: '0.05' } }));
    const plain = await run(api.compareBatch({ project }));
    expect(plain).toMatchObject({ batch: { images: 40, duplicates: 0 }, random: { images: 40 } });
    expect(plain.batch.coverage).toBeGreaterThan(plain.random.coverage);
    expect(plain.random.coverage).toBeGreaterThan(plain.coverageBefore);

    const ids = [...named('201.png'), ...(await flagged('blurry'))].map(({ id }) => id);
    await run(api.decide({ project, ids, decision: 'keep' }));
    const { batch } = await run(api.compareBatch({ project }));
    expect(batch.duplicates).toBeGreaterThanOrEqual(1 / 40);
    expect(batch.flagged).toBeGreaterThanOrEqual(5 / 40);
  });

  test('a wrong label is suspected, and only the labels are looked at again', async () => {
    const [boot] = images.filter(
      (image) => folderOf(image) === 'ankle boot' && image.folder.endsWith('labeled'),
    );
    await run(api.label({ project, ids: [boot.id], class: 'pullover' }));
    await run(api.makeSurvey({ project }));
    expect([...run.stages]).not.toContain('Finding similar images');
    const suspects = await flagged('suspectLabels');
    expect(suspects).toContain(boot);
    expect(suspects.length).toBeLessThan((await api.status({ project })).labeled / 10);
    expect((await api.explain({ project, id: boot.id })).likely[0].class).toBe('ankle boot');
  });

  test('without the cache, the same survey is made again', async () => {
    const before = await api.health({ project });
    for (const ending of ['', '-wal', '-shm']) rmSync(join(project, `cache.db${ending}`), { force: true });
    await run(api.makeSurvey({ project }));
    expect(await api.health({ project })).toEqual(before);
  });

  test('the command line reports the health, and rehearses with the pool’s flaws', async () => {
    const { findings } = JSON.parse((await cli(['health', project, '--json'])).stdout);
    expect(findings.find(({ name }) => name === 'oddSize').examples.map(dirname)).toEqual(
      Array(5).fill('oddSize'),
    );

    const { strategies, spoiled, caveat } = JSON.parse(
      (await cli(['rehearse', project, '--spoil', '--json'])).stdout,
    );
    expect(strategies.map(({ name }) => name)).toEqual(['auto', 'facility', 'margin']);
    for (const { low, gain, high } of strategies) expect(low < gain && gain < high).toBe(true);
    expect(spoiled.damaged).toBeGreaterThan(0.02);
    expect(spoiled.damaged).toBeLessThan(0.15);
    expect(caveat).toContain('does not prove');

    expect(await api.lastRehearsal({ project })).toMatchObject({ strategies });
    await run(api.label({ project, ids: [1], class: 'bag' }));
    expect(await api.lastRehearsal({ project })).toBeNull();
  });
});

test.each([1, 2, 17])(
  'a pool of %i, with no labels, has a survey and a map, and no rehearsal',
  async (size) => {
    const { project, pool } = await writeDataset(newFolder(), { pool: size, labeled: 0 });
    await run(api.add({ project, pool }));
    await run(api.makeSurvey({ project }));
    await run(api.makeMap({ project }));
    expect(await api.health({ project })).toMatchObject({ pool: size, mix: [], clusters: [] });
    expect((await floats(await api.map({ project }))).slice(2).every(Number.isFinite)).toBe(true);
    expect(await run(api.labelingOrder({ project }))).not.toEqual([]);
    await expect(run(api.rehearse({ project }))).rejects.toThrow(
      'A rehearsal needs 100 different labeled images',
    );
  },
);

test('rows of features get the findings that need no pixels', async () => {
  const folder = newFolder();
  const { features } = clouds(100, 16, 3, 1);
  rowOf(features, 1).set(rowOf(features, 0));
  const names = range(100).map((row) => `row ${row}`);
  const { project } = await run(
    api.add({ project: join(folder, 'rows'), features: writeNpy(join(folder, 'f.npy'), names, features) }),
  );
  await run(api.makeSurvey({ project }));
  expect((await api.health({ project })).findings).toMatchObject([
    { name: 'nearDuplicates', images: 2, groups: 1 },
    { name: 'outliers' },
  ]);
});
