import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nameMatcher } from '../../src/main/common/files/match-names';
import { imagesIn, startEngine } from '../support/engine';
import { newFolder, readCsv, write } from '../support/files';
import { writeSeason } from '../support/season';

const { api, run, cli } = startEngine();

async function season() {
  const inputs = await writeSeason(newFolder(), { withClip: false });
  const {
    project,
    disks: [a, b],
  } = inputs;
  const add = (more) => run(api.add({ project, ...more }));
  await add({ pool: a, addPool: [b] });
  const label = async (name, label) =>
    run(
      api.label({
        project,
        ids: (await api.findImages({ project, names: [name] })).map(({ id }) => id),
        class: label,
      }),
    );
  async function labels() {
    const marks = new Map((await api.marks({ project })).labels);
    return (await api.images({ project, ids: [...marks.keys()] })).map(({ id, folder, path }) => [
      join(folder, path),
      marks.get(id),
    ]);
  }
  return { ...inputs, a, b, add, label, labeled: labels };
}

test('equal names stay two items, which reports name in full, and one folder keeps its short paths', async () => {
  const { folder, project, a, b, add, label, labeled } = await season();
  const { revision } = await api.status({ project });
  const out = join(folder, 'picks.csv');
  const select = async (...flags) => {
    const { stdout, stderr } = await cli([
      'select',
      project,
      '--strategy=random',
      `--out=${out}`,
      '--json',
      ...flags,
    ]);
    expect(JSON.parse(stdout).picks.map(({ path }) => path)).toEqual(readCsv(out).map(({ path }) => path));
    return { paths: readCsv(out).map(({ path }) => path), stderr };
  };
  expect((await select('--budget=84', `--pool=${a}`, `--add-pool=${b}`)).paths).toEqual(
    expect.arrayContaining([join(a, 'cam 1/IMG_0.JPG'), join(b, 'cam 1/IMG_0.JPG')]),
  );
  expect((await add({})).revision).toBe(revision);

  await expect(label('cam 1/IMG_0.JPG', 'fox')).rejects.toThrow(/any of .*disk a.*disk b/);
  await add({ labels: write(join(folder, 'labels.csv'), 'path,label\nD:\\disk b\\cam 1\\IMG_0.JPG,owl') });
  expect(await labeled()).toEqual([[join(b, 'cam 1/IMG_0.JPG'), 'owl']]);

  const alone = await select('--budget=48', `--pool=${a}`);
  expect(alone.paths).toContain('cam 1/IMG_0.JPG');
  expect(alone.stderr).toContain('The pool no longer has');
  expect(await labeled()).toEqual([[join(b, 'cam 1/IMG_0.JPG'), 'owl']]);
});

test.each([
  ['/media/a/DCIM/1.jpg', ['/mnt/a/DCIM']],
  ['b/dcim/1.jpg', ['/mnt/b/DCIM']],
  ['DCIM/1.jpg', ['/mnt/a/DCIM', '/mnt/b/DCIM']],
  ['/mnt/c/1.jpg', []],
])('of folders with one name, %s means %j', (name, folders) => {
  const items = ['/mnt/a/DCIM', '/mnt/b/DCIM'].map((folder) => ({ folder, path: '1.jpg' }));
  expect(nameMatcher(items)(name).map(({ folder }) => folder)).toEqual(folders);
});

test.each(['gone', 'left empty'])(
  'a disk that is %s does not stop an order from the other, and comes back whole',
  async (how) => {
    const { folder, project, a, b, add, label, labeled } = await season();
    for (const shot of [0, 1, 2, 3]) await label(join(b, `cam 1/IMG_${shot}.JPG`), shot % 2 ? 'owl' : 'fox');
    const before = await labeled();
    renameSync(b, `${b} unplugged`);
    if (how === 'left empty') mkdirSync(b);

    const { picks } = await run(api.select({ project, budget: 48 }));
    expect(new Set(picks.map((pick) => pick.folder))).toEqual(new Set([a]));
    const away = await add({});
    expect(away).toMatchObject({
      pool: 48,
      labeled: 4,
      poolFolders: [{ isAway: false }, { folder: b, isAway: true }],
    });
    expect(away.warnings).toEqual([expect.stringContaining('Connect its disk')]);
    expect((await run(api.export({ project, format: 'folder', out: join(folder, 'order') }))).images).toBe(
      48,
    );

    rmSync(b, { force: true, recursive: true });
    renameSync(`${b} unplugged`, b);
    expect((await run(api.select({ project, budget: 5 }))).poolSize).toBe(32);
    expect(await labeled()).toEqual(before);
  },
);

test('the pool follows a disk that goes or comes, with no scan', async () => {
  const { project, b } = await season();
  const sizes = async () => [(await imagesIn(api, project)).length, (await api.status({ project })).pool];
  renameSync(b, `${b} unplugged`);
  expect(await sizes()).toEqual([48, 48]);
  expect(await api.foldersAway({ project })).toEqual([b]);
  renameSync(`${b} unplugged`, b);
  expect(await sizes()).toEqual([84, 84]);
  expect(await api.status({ project })).toMatchObject({ warnings: [] });
});

test.each(['in', 'beside'])('a table of metadata %s a pool moves with it', async (place) => {
  const { folder, project, a, b, add } = await season();
  const tableIn = (root) => join(root, place === 'in' ? 'disk a' : '', 'sites.csv');
  await add({ removePool: [b], metadata: [write(tableIn(folder), 'path,Site\ncam 1/IMG_0.JPG,north')] });
  const [moved, warnings] = [
    join(folder, 'moved'),
    async () => (await api.status({ project })).warnings.join(),
  ];
  mkdirSync(moved);
  renameSync(a, join(moved, 'disk a'));
  if (place === 'beside') renameSync(tableIn(folder), tableIn(moved));
  expect(await warnings()).toContain('sites.csv is not there, so its values are as they were last read');

  expect((await add({ pool: join(moved, 'disk a') })).metadata).toMatchObject([
    { location: tableIn(moved), images: 1 },
  ]);
  write(tableIn(moved), 'path,Site\ncam 1/IMG_0.JPG,north\ncam 1/IMG_1.JPG,south');
  expect(await warnings()).toContain('sites.csv has changed');
  expect((await add({})).metadata).toMatchObject([{ images: 2 }]);
  expect(await warnings()).not.toMatch(/has changed|is not there/);
});

test('labels follow a folder that is relocated, and a file that moves to the other disk', async () => {
  const { folder, project, a, b, add, label, labeled } = await season();
  await label(join(b, 'cam 1/IMG_0.JPG'), 'owl');
  const [copy, moved] = [join(folder, 'copy'), join(folder, 'moved')];
  cpSync(b, copy, { recursive: true });
  await add({ addPool: [copy], removePool: [b] });
  expect(await labeled()).toEqual([[join(copy, 'cam 1/IMG_0.JPG'), 'owl']]);

  renameSync(copy, moved);
  expect((await add({ addPool: [moved] })).poolFolders.map((source) => source.folder)).toEqual([a, moved]);
  renameSync(join(moved, 'cam 1/IMG_0.JPG'), join(a, 'owl.jpg'));
  expect(await add({})).toMatchObject({
    items: 84,
    warnings: [expect.stringContaining('one labeled image')],
  });
  expect(await labeled()).toEqual([[join(a, 'owl.jpg'), 'owl']]);

  expect(await add({ removePool: [a] })).toMatchObject({
    pool: 35,
    labeled: 1,
    poolFolders: [{ folder: moved }],
  });
  expect(await imagesIn(api, project)).toHaveLength(36);
});

test('a listed name of one folder is not taken for a labeled image of its namesake that is away', async () => {
  const { folder, project, a, b, add, label } = await season();
  const [north, south] = ['north', 'south'].map((site) => join(folder, site, 'card'));
  cpSync(a, north, { recursive: true });
  cpSync(b, south, { recursive: true });
  renameSync(join(south, 'cam 1/IMG_0.JPG'), join(south, 'owl.jpg'));
  await add({ pool: north, addPool: [south] });
  await label(join(south, 'owl.jpg'), 'owl');
  rmSync(south, { recursive: true });
  await add({});
  const exclude = write(join(folder, 'list.txt'), 'north/card/owl.jpg');
  await expect(run(api.decideByLists({ project, exclude }))).rejects.toThrow('matches an image');
});

test('folders that overlap, an unknown one and the last one are refused', async () => {
  const { folder, project, a, b, add } = await season();
  await expect(add({ addPool: [join(a, 'cam 1')] })).rejects.toThrow('is within');
  await expect(add({ addPool: [folder] })).rejects.toThrow('is within');
  await expect(add({ removePool: [folder] })).rejects.toThrow('is not a folder of the pool');
  await expect(add({ removePool: [a, b] })).rejects.toThrow('needs a folder');
  expect((await api.status({ project })).pool).toBe(84);
});
