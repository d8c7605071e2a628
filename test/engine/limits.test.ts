import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { range } from 'd3-array';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/main/common/limits';
import { readAnswers } from '../../src/main/formats/answers/read-answers';
import { startEngine } from '../support/engine';
import { writeNpy } from '../support/feature-files';
import { FIXTURES, newFolder, write, writeDataset } from '../support/files';
import { randomMatrix } from '../support/numbers';
import { workbook } from '../support/vendors';

const { api, run } = startEngine();
const fixture = (name) => readFileSync(join(FIXTURES, 'images', name));

test('an image past a limit is skipped with the reason, from its header alone', async () => {
  const { project, pool } = await writeDataset(newFolder(), { pool: 1, labeled: 0 });
  const [png, bmp] = [fixture('reference.png'), fixture('rgb24.bmp')];
  for (const at of [16, 20]) png.writeUInt32BE(20_000, at);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  for (const at of [18, 22]) bmp.writeInt32LE(20_000, at);
  write(join(pool, 'vast.png'), png);
  write(join(pool, 'vast.bmp'), bmp);
  truncateSync(write(join(pool, 'heavy.jpg'), ''), LIMITS.imageBytes + 1);
  for (const depth of [LIMITS.folderDepth, LIMITS.folderDepth + 1])
    write(join(pool, ...Array(depth).fill('d'), 'a.png'), fixture('reference.png'));

  const status = await run(api.add({ project, pool }));
  expect(status.pool).toBe(2);
  expect(status.skipped.map(({ reason }) => reason)).toEqual(
    ['64 folders deep', 'larger than 1.0 GB', '250 megapixels', '250 megapixels'].map((cause) =>
      expect.stringContaining(cause),
    ),
  );
});

test('a table, an archive or a workbook that holds too much is refused unread', async () => {
  const folder = newFolder();
  const table = write(join(folder, 'a.csv'), 'path,label\n');
  truncateSync(table, LIMITS.textBytes + 1);
  const claimingMore = (name, files, limit = LIMITS.textBytes) => {
    const zip = Buffer.from(zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)]))));
    zip.writeUInt32LE(limit + 1, zip.lastIndexOf('PK\x01\x02') + 24);
    return write(join(folder, name), zip);
  };
  const types =
    '<Types><Override ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>';
  const archives = [
    // Its start is read, to see that it is no JSON.
    claimingMore('a.zip', [['annotations.xml', '<a/>'.repeat(2e6)]]),
    claimingMore('a.xlsx', [
      ['[Content_Types].xml', types],
      ['xl/workbook.xml', '<a/>'],
    ]),
  ];
  for (const file of [table, ...archives])
    await expect(readAnswers(file)).rejects.toThrow('more than 512 MB of text');
  const ofJson = claimingMore('b.zip', [['annotations.json', '{}']], LIMITS.fileBytes);
  await expect(readAnswers(ofJson)).rejects.toThrow('more than 4.0 GB of text');
});

test('a workbook with one far cell is refused at once, and one with far formatting is read', async () => {
  const reaching = (cell) =>
    write(
      join(newFolder(), 'a.xlsx'),
      workbook(
        [
          ['path', 'label'],
          ['a.png', 'cat'],
        ],
        `<row r="200000">${cell}</row>`,
      ),
    );
  await expect(readAnswers(reaching('<c r="ZZ200000"><v>1</v></c>'))).rejects.toThrow(
    'column ZZ and row 200,000',
  );
  expect((await readAnswers(reaching('<c r="ZZ200000" s="0"/>'))).answers).toMatchObject([
    { label: { tags: ['cat'] } },
  ]);
});

test('features are ranked up to the largest allowed, and one beyond it is named', async () => {
  const folder = newFolder();
  const [names, features] = [range(200).map(String), randomMatrix(200, 16, 0)];
  const labels = write(
    join(folder, 'labels.csv'),
    ['path,label', ...range(60).map((row) => `${row},${row % 3}`)].join('\n'),
  );
  const add = (value) => {
    features.data[16 * 100 + 3] = features.data[16 * 5 + 2] = value;
    return run(
      api.add({
        project: join(folder, 'p'),
        labels,
        features: writeNpy(join(folder, 'f.npy'), names, features),
      }),
    );
  };
  await expect(add(3.4e38)).rejects.toThrow(/Feature 3 of "5" .* too large/);
  const { project } = await add(0.99 * LIMITS.featureValue);
  for (const strategy of ['auto', 'facility', 'kcenter'])
    expect((await run(api.select({ project, strategy, budget: 10 }))).budget).toBe(10);
});

test('deeply nested JSON and XML entities get a plain refusal', async () => {
  const folder = newFolder();
  await expect(
    readAnswers(write(join(folder, 'a.json'), `${'[{"a":'.repeat(1e5)}1${'}]'.repeat(1e5)}`)),
  ).rejects.toThrow('is JSON, but not labels');
  const entities =
    '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><annotations>&c;</annotations>';
  await expect(readAnswers(write(join(folder, 'a.xml'), entities))).rejects.toThrow('undefined entity');
});

test('one class too many is refused, and no label of that table is kept', async () => {
  const folder = newFolder();
  const [project, names] = [join(folder, 'p'), range(LIMITS.classes + 1).map(String)];
  const tableOf = (some) =>
    write(join(folder, 'labels.csv'), ['path,label', ...some.map((name) => `${name},${name}`)].join('\n'));
  await run(
    api.add({ project, features: writeNpy(join(folder, 'f.npy'), names, randomMatrix(names.length, 2, 0)) }),
  );
  await expect(run(api.add({ project, labels: tableOf(names) }))).rejects.toThrow('5,001 classes');
  expect((await api.status({ project })).labeled).toBe(0);
  expect((await run(api.add({ project, labels: tableOf(names.slice(1)) }))).labeled).toBe(LIMITS.classes);
});
