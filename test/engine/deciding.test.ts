import { copyFileSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { max, range, rollup } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { imagesIn, startEngine } from '../support/engine';
import { newFolder, originalsOf, write, writeDataset } from '../support/files';

const { api, run } = startEngine();
const idsOf = (images) => images.map(({ id }) => id);

async function setUp(sizes, arrange = () => {}) {
  const inputs = await writeDataset(newFolder(), { labeled: 0, ...sizes });
  arrange(inputs.pool);
  const { project } = await run(api.add({ ...inputs, labels: sizes.labeled ? inputs.labels : undefined }));
  const batch = async () => {
    const { picks, budget } = await api.draft({ project });
    return picks.slice(0, budget);
  };
  return {
    ...inputs,
    batch,
    all: (await imagesIn(api, project)).filter(({ folder }) => folder === inputs.pool),
    select: (request) => run(api.select({ project, ...request })),
    decide: (images, decision) => run(api.decide({ project, ids: idsOf(images), decision })),
    undo: () => run(api.undo({ project })),
  };
}

describe('keep and never send', () => {
  test('the batch refills at its end, and undo puts it back', async () => {
    const { project, all, select, decide, undo, batch } = await setUp({ pool: 700, labeled: 40 });
    const { picks } = await select({ budget: 10 });
    const unranked = all.find(({ id }) => !idsOf(picks).includes(id));

    await decide([picks[2]], 'exclude');
    expect(idsOf(await batch())).toEqual(idsOf(picks.slice(0, 11).toSpliced(2, 1)));
    await decide([unranked], 'keep');
    expect(idsOf(await batch())).toEqual(idsOf([unranked, ...picks.slice(0, 10).toSpliced(2, 1)]));
    expect([...run.stages]).toEqual([]);
    expect(await api.status({ project })).toMatchObject({ pool: 699, kept: 1, excluded: 1 });
    expect((await api.marks({ project })).lastEdit).toBe('Keep 1 image');

    await undo();
    await undo();
    expect((await api.draft({ project })).picks).toEqual(picks);
    expect((await api.marks({ project })).lastEdit).toBeNull();
  });

  test('excluding past the horizon extends the ranking, and what stays keeps its order', async () => {
    const { select, decide, undo, batch } = await setUp({ pool: 700, labeled: 40 });
    const { picks } = await select({ budget: 10 });
    await decide(picks.slice(3), 'exclude');
    const refilled = await batch();
    expect(refilled).toHaveLength(10);
    expect(idsOf(refilled.slice(0, 3))).toEqual(idsOf(picks.slice(0, 3)));
    expect(idsOf(refilled.slice(3)).filter((id) => idsOf(picks).includes(id))).toEqual([]);
    await undo();
    expect(idsOf(await batch())).toEqual(idsOf(picks.slice(0, 10)));
  });

  test('a strategy that ranks anew counts the kept as covered, and released images get their chance', async () => {
    const { select, decide } = await setUp({ pool: 60 });
    const { picks } = await select({ budget: 5, strategy: 'kcenter' });
    await decide(picks.slice(0, 2), 'keep');
    await decide([picks[30]], 'exclude');
    expect((await select({ budget: 5, strategy: 'kcenter' })).decidedSince).toBe(true);
    const anew = await select({ budget: 5, strategy: 'kcenter', afresh: true });
    expect(anew).toMatchObject({ fixed: 2, horizon: 59, decidedSince: false });
    expect(anew.picks[2].id).not.toBe(picks[0].id);

    await decide([picks[30]], null);
    expect((await select({ budget: 5, strategy: 'kcenter' })).horizon).toBe(60);
  });

  test.each([
    ['a flat price', () => ({ kind: 'flat', price: '0.1' })],
    [
      'a price table',
      (folder) => ({
        kind: 'table',
        file: write(
          join(folder, 'p.csv'),
          `path,price\n${range(600)
            .map((image) => `${image}.png,0.${10 + (image % 17)}`)
            .join('\n')}`,
        ),
      }),
    ],
    ['the effort model', () => ({ kind: 'hourly', rate: '72', baseSeconds: 3, extraSeconds: 3 })],
  ])('under %s, any decisions leave a batch within its budget', async (_, pricingIn) => {
    const { project, folder, all, select, decide, undo, batch } = await setUp({ pool: 600 });
    const first = await select({ money: '3', strategy: 'random', pricing: pricingIn(folder) });
    const unranked = all.filter(({ id }) => !idsOf(first.picks).includes(id));
    const some = [...first.picks.slice(0, 8), ...unranked.slice(0, 4)];
    const steps = fc.array(
      fc.tuple(fc.subarray(some, { minLength: 1, maxLength: 3 }), fc.constantFrom('keep', 'exclude', null)),
      { minLength: 1, maxLength: 3 },
    );

    await fc.assert(
      fc.asyncProperty(steps, async (made) => {
        for (const [images, decision] of made) await decide(images, decision);
        const [ids, { kept, excluded }, { cost, budget, picks }] = [
          idsOf(await batch()),
          await api.marks({ project }),
          await api.draft({ project }),
        ];
        expect(ids.slice(0, kept.length)).toEqual(kept);
        const stays = idsOf(first.picks).filter((id) => !kept.includes(id) && !excluded.includes(id));
        expect(ids.slice(kept.length)).toEqual(stays.slice(0, ids.length - kept.length));
        expect(Number(cost)).toBeLessThanOrEqual(3);
        expect(Number(picks[budget].totalCost)).toBeGreaterThan(3);

        for (let left = made.length; left > 0; left--) await undo();
        expect((await api.draft({ project })).picks).toEqual(first.picks);
      }),
      { numRuns: 6 },
    );
  });

  test('keeping more than the budget buys changes nothing', async () => {
    const { project, all, select, decide } = await setUp({ pool: 20 });
    const before = await select({ budget: 3 });
    await expect(decide(all.slice(0, 4), 'keep')).rejects.toThrow(
      'room for 3 images, too few for the 4 to keep',
    );
    expect(await api.draft({ project })).toEqual(before);
    expect(await api.marks({ project })).toMatchObject({ kept: [], lastEdit: null });
    await decide(all.slice(0, 3), 'keep');
    await expect(api.moveBudget({ project, budget: 2 })).rejects.toThrow('too few for the 3 to keep');
  });

  test('a pool that runs short shrinks the batch, until undo', async () => {
    const { project, all, select, decide, undo, batch } = await setUp({ pool: 6 });
    await select({ budget: 5 });
    await decide(all.slice(0, 3), 'exclude');
    expect(await batch()).toHaveLength(3);
    await undo();
    expect(await batch()).toHaveLength(5);
    await decide(all, 'exclude');
    await expect(run(api.export({ project, format: 'folder', out: newFolder() }))).rejects.toThrow(
      'Select again',
    );
  });

  test('what is never to be sent is not sent under another name, now or later', async () => {
    const { project, pool, all, select, decide } = await setUp({ pool: 5 }, (pool) =>
      copyFileSync(join(pool, '0.png'), join(pool, 'copy.png')),
    );
    await decide(
      all.filter(({ path }) => path === '0.png'),
      'exclude',
    );
    copyFileSync(join(pool, '0.png'), join(pool, 'later.png'));
    renameSync(join(pool, '0.png'), join(pool, 'renamed.png'));
    expect(await run(api.add({ project }))).toMatchObject({ pool: 4, excluded: 3 });
    await select({ budget: 4 });
    const { folder } = await run(api.export({ project, format: 'folder', out: newFolder() }));
    expect((await originalsOf(folder, pool)).sort()).toEqual(['1.png', '2.png', '3.png', '4.png']);
  });

  test('a kept image is not bought twice through its copy', async () => {
    const { all, select, decide, batch } = await setUp({ pool: 5 }, (pool) =>
      copyFileSync(join(pool, '0.png'), join(pool, 'copy.png')),
    );
    await select({ budget: 5 });
    await decide(
      all.filter(({ path }) => path === 'copy.png'),
      'keep',
    );
    expect(new Set((await batch()).map(({ hash }) => hash)).size).toBe(5);
  });
});

describe('the folder cap', () => {
  const folderOf = (image) =>
    `2024/${image < 120 ? 'north' : image < 140 ? 'south' : 'west'}/day ${image % 2}`;
  const inFolders = (pool) =>
    range(150).forEach((image) => {
      mkdirSync(join(pool, folderOf(image)), { recursive: true });
      renameSync(join(pool, `${image}.png`), join(pool, folderOf(image), `${image}.png`));
    });
  const countsOf = (images, depth) =>
    Object.fromEntries(
      rollup(
        images,
        ({ length }) => length,
        ({ path }) =>
          path
            .split('/')
            .slice(1, depth + 1)
            .join('/'),
      ),
    );

  test.each(['auto', 'facility', 'margin', 'random'])(
    'holds for %s, below the folder that all share',
    async (strategy) => {
      const { select, decide, batch } = await setUp({ pool: 150, labeled: 40 }, inFolders);
      await select({ strategy, budget: 34, folderCap: { most: 12, depth: 1 } });
      expect(countsOf(await batch(), 1)).toEqual({ north: 12, south: 12, west: 10 });
      await decide((await batch()).filter(({ path }) => path.includes('north')).slice(0, 2), 'exclude');
      expect(countsOf(await batch(), 1)).toEqual({ north: 12, south: 12, west: 10 });

      await select({ strategy, budget: 24, folderCap: { most: 5, depth: 2 } });
      expect(max(Object.values(countsOf(await batch(), 2)))).toBe(5);
      await expect(select({ strategy, budget: 35, folderCap: { most: 12, depth: 1 } })).rejects.toThrow(
        'Only 34 images can be picked',
      );
    },
  );
});

describe('labeling in place', () => {
  test('a label counts at once, outlives a rescan, and can be undone', async () => {
    const { project, select, undo, all } = await setUp({ pool: 30, labeled: 20 });
    await select({ budget: 5 });
    const [[labeled, given]] = (await api.marks({ project })).labels;
    await run(api.label({ project, ids: [all[0].id, labeled], class: ' =my class ' }));
    const status = await run(api.add({ project }));
    expect(status).toMatchObject({
      pool: 29,
      labeled: 21,
      classes: { '=my class': 2 },
      batches: [{ stale: true }],
    });
    expect(status.labelSources.at(-1)).toMatchObject({ kind: 'window', labels: 2 });

    await undo();
    expect((await api.marks({ project })).labels).toContainEqual([labeled, given]);
    expect(await api.status({ project })).toMatchObject({
      pool: 30,
      labeled: 20,
      labelSources: [{ kind: 'folder' }],
    });
    await expect(async () => run(api.label({ project, ids: [labeled], class: ' ' }))).rejects.toThrow(
      'A class needs a name.',
    );
  });
});
