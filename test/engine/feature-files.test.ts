import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { parquetWriteFile } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { fromRows, rowOf } from '../../src/main/compute/matrix';
import { readFeatures } from '../../src/main/formats/feature-files';
import { startEngine } from '../support/engine';
import { writeNpy } from '../support/feature-files';
import { filesIn, FIXTURES, newFolder, readCsv, write, writeDataset } from '../support/files';
import { clouds } from '../support/numbers';

const NAMES = ['007', 'café 1.jpg', 'b/2.jpg'];
const ROWS = [
  [0.5, -1],
  [2.25, 0],
  [-0.125, 3],
];
const fileNamed = (name) => join(newFolder(), name);
const text = (content) => write(fileNamed('features.csv'), content);

async function read(path) {
  const entries = [];
  for await (const { names, features } of readFeatures(path)) {
    entries.push(...names.map((name, row) => [name, [...rowOf(features, row)]]));
  }
  return entries;
}

describe('reading', () => {
  const expected = NAMES.map((name, row) => [name, ROWS[row]]);

  test.each(filesIn(join(FIXTURES, 'features')).filter((name) => !name.endsWith('.txt')))(
    '%s, as NumPy, pandas or Arrow wrote it',
    async (name) => expect(await read(join(FIXTURES, 'features', name))).toEqual(expected),
  );

  test.each([
    ['a header and a label', 'path,label,a,b\n007,1,0.5,-1\ncafé 1.jpg,0,2.25,0\nb/2.jpg,1,-0.125,3\n'],
    [
      'decimal commas and a title',
      '\uFEFFMy features\r\n\r\nFile;f0;f1\r\n007;0,5;-1\r\n;;\r\ncafé 1.jpg;2,25;0\r\nb/2.jpg;-1,25E-1;3',
    ],
    ['lists', 'features,path\n"[0.5, -1]",007\n[2.25 0.],café 1.jpg\n"[-0.125,3]",b/2.jpg\n'],
  ])('a table with %s', async (_, content) => expect(await read(text(content))).toEqual(expected));

  test('large files come in pieces, whichever way they are laid out', async () => {
    const [names, rows] = [
      range(5000).map((row) => `r${row}`),
      range(5000).map((row) => [row, -1 - row, 0.5]),
    ];
    const parquet = fileNamed('f.parquet');
    parquetWriteFile({
      filename: parquet,
      rowGroupSize: 3000,
      columnData: [
        { name: 'path', data: names },
        ...range(3).map((i) => ({ name: `f${i}`, data: rows.map((row) => row[i]), type: 'DOUBLE' })),
      ],
    });
    const files = [
      writeNpy(fileNamed('f.npy'), names, fromRows(rows)),
      writeNpy(fileNamed('f.npy'), names, fromRows(rows), { byColumn: true }),
      text(names.map((name, row) => [name, ...rows[row]].join('\t')).join('\n')),
      parquet,
    ];
    for (const file of files) {
      for await (const { names } of readFeatures(file)) expect(names.length).toBeLessThanOrEqual(2048);
      expect(await read(file), file).toEqual(names.map((name, row) => [name, rows[row]]));
    }
  });

  test.each([
    [
      'too few names',
      () => writeNpy(fileNamed('f.npy'), NAMES.slice(1), fromRows(ROWS)),
      /has 3 rows, but .* has 2 names/,
    ],
    [
      'NaN',
      () => writeNpy(fileNamed('f.npy'), NAMES, fromRows(ROWS.with(1, [1, NaN]))),
      /Feature 2 of "café 1.jpg" .* not a finite number/,
    ],
    ['text named .npy', () => write(fileNamed('f.npy'), 'path,a\n'), /not a NumPy array/],
    [
      'text named .parquet',
      () => write(fileNamed('f.parquet'), 'path,a\nx,1\n'),
      /cannot be read as Parquet/,
    ],
    ['an empty cell', () => text('path,a,b\nx,1,2\ny,,2\n'), /Feature 1 of "y" .* is missing/],
    [
      'uneven lists',
      () => text('path,v\nx,[1 2]\ny,[1]\n'),
      /"y" .* has 1 feature, and an earlier row has 2/,
    ],
    [
      'a row of totals',
      () => text('path,a\nx,1\ny,2\nTotal,3\n'),
      /"Total", looks like a spreadsheet's totals/,
    ],
    ['no names', () => text('1,2\n3,4\n'), /no "path" column/],
    ['a table of labels', () => text('path,label\nx,1\n'), /no column of numbers/],
    ['another kind of file', () => write(fileNamed('f.pt'), ''), /Give a .onnx, .npy/],
  ])('%s gets a message with the cause', (_, make, message) => expect(read(make())).rejects.toThrow(message));

  test('a cut-off array gets one too', async () => {
    const file = writeNpy(fileNamed('f.npy'), NAMES, fromRows(ROWS));
    truncateSync(file, readFileSync(file).length - 1);
    await expect(read(file)).rejects.toThrow(/incomplete or damaged/);
  });
});

describe('in a project', () => {
  const { api, run, engine } = startEngine();
  const { features, classes } = clouds(90, 8, 3, 1);
  const batchOf = async (project, seed = 0) =>
    (await run(api.select({ project, budget: 5, seed }))).picks.slice(0, 5).map(({ path }) => path);

  function rowsProject() {
    const [folder, names] = [newFolder(), range(90).map((row) => `row ${row}`)];
    return {
      project: join(folder, 'rows.labelpick'),
      features: writeNpy(join(folder, 'features.npy'), names, features),
      labels: write(
        join(folder, 'labels.csv'),
        `path,label\n${range(30)
          .map((row) => `${names[row]},${classes[row]}`)
          .join('\n')}`,
      ),
    };
  }

  test('with no pool the rows are the items, and the export names them', async () => {
    const inputs = rowsProject();
    expect(await run(api.add(inputs))).toMatchObject({ items: 90, pool: 60, labeled: 30, hasImages: false });
    await run(api.add(inputs));
    expect(run.stages).not.toContain('Reading features');

    const batch = await batchOf(inputs.project);
    expect((await api.draft(inputs)).notes).toContainEqual(expect.stringContaining('Imported features'));
    const out = join(newFolder(), 'order');
    await run(api.export({ project: inputs.project, format: 'folder', out }));
    expect(readCsv(join(out, 'batch.csv')).map(({ file }) => file)).toEqual(batch);
  });

  test('a lost cache is filled from the file again, and a lost file is named', async () => {
    const inputs = rowsProject();
    const loseCache = () => {
      engine.close();
      rmSync(join(inputs.project, 'cache.db'));
    };
    await run(api.add(inputs));
    const batch = await batchOf(inputs.project);
    loseCache();
    await batchOf(inputs.project, 1);
    expect(run.stages).toContain('Reading features');
    expect(await batchOf(inputs.project)).toEqual(batch);

    loseCache();
    rmSync(inputs.features);
    await expect(batchOf(inputs.project, 1)).rejects.toThrow(`${inputs.features} does not exist`);
  });

  test('two rows of one name are refused, and the project stays as it was', async () => {
    const inputs = rowsProject();
    const { reviews: _, ...before } = await run(api.add(inputs));
    const batch = await batchOf(inputs.project);
    await expect(run(api.add({ ...inputs, features: text('path,a\nx,1\nx,2\n') }))).rejects.toThrow(
      'two rows named "x"',
    );
    expect(await api.status(inputs)).toMatchObject({ ...before, batches: [{ stale: false }] });
    expect(await batchOf(inputs.project)).toEqual(batch);
  });

  test("rows go to the pool's images by name, and an image with none is skipped", async () => {
    const { project, pool, folder } = await writeDataset(newFolder(), { pool: 12, labeled: 0 });
    // All are copies but one, so that one must be among the first two picks.
    const lines = range(11).map((image) => `D:\\photos\\pool\\${image}.png,${image === 7 ? '0,1' : '1,0'}`);
    const features = write(join(folder, 'features.csv'), `path,a,b\n${lines.reverse().join('\n')}`);
    expect(await run(api.add({ project, pool, features }))).toMatchObject({
      pool: 11,
      hasImages: true,
      features: 'imported from features.csv',
      skipped: [{ path: '11.png', reason: expect.stringContaining('no row with its name') }],
    });
    expect((await batchOf(project)).slice(0, 2)).toContain('7.png');
  });

  test('exported features serve another project, for the pool and for labeled images outside it', async () => {
    const { folder, project, pool, labels } = await writeDataset(newFolder(), { pool: 40, labeled: 30 });
    await run(api.add({ project, pool, labels }));
    const out = join(folder, 'features');
    expect(await run(api.export({ project, format: 'features', out }))).toMatchObject({
      images: 70,
      warnings: [],
    });
    await expect(run(api.export({ project, format: 'features', out }))).rejects.toThrow('not empty');

    const other = join(folder, 'other');
    const status = await run(api.add({ project: other, pool, labels, features: join(out, 'features.npy') }));
    expect(status).toMatchObject({ pool: 40, labeled: 30, skipped: [] });
    const batchOf = async (name) =>
      (await run(api.select({ project: name, budget: 10 }))).picks.map(({ path }) => path);
    expect(await batchOf(other)).toEqual(await batchOf(project));
  });
});
