import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readNameList } from '../../src/main/formats/tables/lists';
import { startEngine } from '../support/engine';
import { newFolder, write, writeDataset } from '../support/files';
import { workbook } from '../support/vendors';

const { api, run, cli } = startEngine();

async function setUp(labeled = 0, arrange = () => {}) {
  const inputs = await writeDataset(newFolder(), { pool: 40, labeled });
  arrange(inputs.pool);
  const { project } = await run(api.add({ ...inputs, labels: labeled ? inputs.labels : undefined }));
  const list = (name, lines) => write(join(inputs.folder, name), lines.join('\n'));
  return {
    ...inputs,
    list,
    decide: (lists) => run(api.decideByLists({ project, ...lists })),
    select: (...flags) => cli(['select', project, '--strategy=random', '--json', ...flags]),
  };
}

describe('a list of names', () => {
  const NAMES = ['007', 'north, day 1/é.jpg', 'b.jpg'];
  test.each(
    Object.entries({
      lines: NAMES.join('\n'),
      'lines from Notepad': iconv.encode(`${NAMES.join(' \r\n\r\n')}\r\n`, 'utf16le', { addBOM: true }),
      'quoted lines': NAMES.map((name) => `"${name}"`).join('\r\n'),
      'one column': ['File name', ...NAMES].join('\n'),
      'a table under a title': [
        'Private',
        '',
        'why;Path',
        ...NAMES.map((name) => `face;${name}`),
        'none;',
      ].join('\n'),
    }),
  )('is read from %s', async (_, content) => {
    expect(await readNameList(write(join(newFolder(), 'list.txt'), content))).toEqual(NAMES);
  });

  test.each([[[]], [['path']]])('is read from a workbook with the header %j', async (header) => {
    const file = write(join(newFolder(), 'list.xlsx'), workbook([...header, ...NAMES].map((name) => [name])));
    expect(await readNameList(file)).toEqual(NAMES);
  });
});

describe('decisions from lists', () => {
  test('lead the batch or leave the pool, twice is once, and one undo takes both back', async () => {
    const { project, pool, list, select } = await setUp();
    const pathsOf = ({ stdout }) => JSON.parse(stdout).picks.map(({ path }) => path);
    const before = pathsOf(await select('--budget=2'));
    const wanted = ['31.png', '4.png', '17.png', '9.png', '22.png'].filter((path) => !before.includes(path));
    const flags = [
      '--budget=10',
      `--keep=${list('keep.txt', [...wanted.map((path) => join(pool, path)), wanted[0], 'typo.png'])}`,
      `--exclude=${list('exclude.csv', ['path', ...before])}`,
    ];

    const first = await select(...flags);
    expect(pathsOf(first).slice(0, wanted.length)).toEqual(wanted);
    expect(pathsOf(first).filter((path) => !before.includes(path))).toHaveLength(10);
    expect(first.stderr).toContain(`Keep ${wanted.length} images; Never send 2 images.`);
    expect(first.stderr).toContain('No image matches 1 name in keep.txt: typo.png.');
    expect(pathsOf(await select(...flags))).toEqual(pathsOf(first));

    await run(api.undo({ project }));
    expect(await api.marks({ project })).toMatchObject({ kept: [], excluded: [], lastEdit: null });
  });

  test('decide nothing while a list is in doubt', async () => {
    const { project, folder, list, decide } = await setUp(0, (pool) => {
      for (const [site, image] of [
        ['north', 1],
        ['south', 2],
      ]) {
        mkdirSync(join(pool, site));
        copyFileSync(join(pool, `${image}.png`), join(pool, site, 'first.png'));
      }
    });
    const keep = list('keep.txt', ['1.png']);
    const excluding = (...names) => decide({ keep, exclude: list('exclude.txt', names) });
    await expect(excluding('3.png', 'first.png')).rejects.toThrow('could be any of');
    await expect(excluding('north/first.png')).rejects.toThrow('Both lists have');
    await expect(excluding('3.png,cat')).rejects.toThrow('a table with a "path" column');
    await expect(decide({ keep, exclude: folder })).rejects.toThrow('is a folder');
    await expect(decide({ keep, exclude: join(folder, 'gone.txt') })).rejects.toThrow('does not exist');
    expect((await api.marks({ project })).lastEdit).toBeNull();
  });

  test('keep a picture by any of its files, unless it is never to be sent', async () => {
    const { list, decide } = await setUp(0, (pool) => {
      for (const image of [1, 2]) copyFileSync(join(pool, `${image}.png`), join(pool, `copy ${image}.png`));
    });
    expect(
      await decide({ keep: list('a.txt', ['1.png', 'copy 2.png']), exclude: list('b.txt', ['3.png']) }),
    ).toEqual({
      edit: 'Keep 2 images; Never send 1 image',
      restOfBursts: [],
      warnings: [],
    });
    expect(await decide({ keep: list('a.txt', ['copy 1.png', '2.png', '3.png']) })).toEqual({
      edit: null,
      restOfBursts: [],
      warnings: ['Labeled, pending and excluded images are not kept: 3.png.'],
    });
  });

  test('hold back a labeled image that was to go out as a check', async () => {
    const { project, folder, list, decide } = await setUp(60);
    const checkOf = async () =>
      (await run(api.select({ project, strategy: 'random', budget: 6, checks: 1 }))).picks.find(
        ({ role }) => role === 'check',
      );
    const check = await checkOf();
    await decide({ exclude: list('private.txt', [join(check.folder, check.path)]) });
    await expect(run(api.export({ project, format: 'folder', out: join(folder, 'order') }))).rejects.toThrow(
      'A check image has been excluded',
    );
    expect((await checkOf()).id).not.toBe(check.id);
  });
});
