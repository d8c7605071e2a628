// Numbers, times, places and names, as tables have them.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { once } from '../../src/main/common/control/once';
import { describeValue } from '../../src/main/domain/attributes/attribute';
import { readDocument } from '../../src/main/formats/files/document';
import { tagsInCell } from '../../src/main/formats/label-tables/tag-lists';
import { readPriceTable } from '../../src/main/formats/tables/lists';
import { readMetadataGrids } from '../../src/main/formats/tables/metadata-table';
import { cellTyper } from '../../src/main/formats/tables/typed-cells';
import { tableFor } from '../../src/main/formats/tables/write-table';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { ownerOf } from '../support/owner';

const folder = newFolder();
const saved = (content) => write(join(folder, 'table'), content);

/** The second column's values, with what is said of them. */
async function secondColumn(content) {
  const [sheet] = (await readMetadataGrids(saved(content))).sheets;
  const cells = sheet.rows.map((row) => row[1]);
  const { typed, doubt } = cellTyper(sheet)(sheet.headings[1], cells);
  const valueOf = (cell) => typed.values.get(cell) ?? NaN;
  const shown = (cell) => (typed.kind === 'time' ? describeValue(typed, valueOf(cell)) : valueOf(cell));
  return [typed ? cells.map(shown) : 'text', doubt];
}
const table = (separator, header, ...rows) =>
  [`file${separator}${header}`, ...rows.map((row, place) => `${place}.png${separator}${row}`)].join('\n');

test.each([
  [table(';', 'n', '0,5', '-1', 'NA', '1.200,25'), [0.5, -1, NaN, 1200.25]],
  [table(';', 'n', '1,200.5', '1e-3'), [1200.5, 0.001]],
  [table(';', 'n', '1\u00a0200,25', '#DIV/0!', '－０,５', '2’000'), [1200.25, NaN, -0.5, 2000]],
  [table(';', 'n', '12 34'), 'text'],
  [table(';', 'n', '007', '12'), 'text'],
  [table(';', 'n', '0.5', '12', 'about 3'), 'text', '"about 3" among its numbers'],
  [table(';', 'plot', '1', '2', '2b'), 'text'],
  [table(';', 'n;depth', '1.200;0,5', '950;2'), [1200, 950]],
  [table(';', 'n;depth', '1,200;0,5', '950;2'), [1.2, 950]],
  [table(';', 'n;depth', '1.200;0.5', '950;2'), [1.2, 950]],
  [table(',', 'n,depth', '"1,200",0.5', '950,2'), [1200, 950]],
  [table(',', 'n', '1.200', '950'), [1.2, 950]],
  [table(';', 'Latitude;depth', '52.125;0,5'), [52.125]],
  [table(',', 'n', '"1,200"', '950'), [1200, 950], 'has 1,200, which was taken for 1200'],
  [table(';', 'n', '1.200', '950'), [1200, 950], 'has 1.200, which was taken for 1200'],
  [table(',', 'n', '"1,125"', '1200'), [1.125, 1200], 'taken for 1.125'],
  [table(';', 'n', '1.125', '2.375'), [1.125, 2.375], 'taken for 1.125'],

  [table(';', 't', '01.03.2026 18:30', '2026:03:02 00:00:00'), ['2026-03-01 18:30:00', '2026-03-02']],
  [table(';', 't', '3/1/2026 6:30 PM', '3/13/2026'), ['2026-03-01 18:30:00', '2026-03-13']],
  [table(';', 't', '3/1/2026', '3/2/2026'), 'text', 'whether the day or the month is first'],
  [table(';', 't;end', '3/1/2026;13/1/2026', '3/2/2026;'), ['2026-01-03', '2026-02-03']],
  [table(';', 't', '1/31/24 6:05', '0000:00:00 00:00:00'), ['2024-01-31 06:05:00', '(none)']],
  [table(';', 't', '31/01/24'), ['2024-01-31'], 'If the year is first'],
  [table(';', 'firmware', '1.2.10'), 'text'],
  [
    table(';', 'Date', '45322', '45322,75', '2024-02-01'),
    ['2024-01-31', '2024-01-31 18:00:00', '2024-02-01'],
  ],
  [table(';', 'Taken', '45322'), ['2024-01-31'], "a spreadsheet's number"],
  [table(';', 'candidates', '45322'), [45322]],

  [table('\t', 'GPSLatitude', `1 deg 12' 36.00" N`, `0 deg 30' 0.00" S`), [1.21, -0.5]],
  [table('\t', 'Ort', '1°12′36,0″W', `N 1° 12.6'`, `-0°30'`, '12.5°'), [-1.21, 1.21, -0.5, 12.5]],
  [table('\t', 'lon', '9.75 W', '9,45.0E', '9 45 0 W', '9:45:00E', '-3.5'), [-9.75, 9.75, -9.75, 9.75, -3.5]],
  [
    table('\t', 'GPSLatitude\tGPSLatitudeRef', `1 deg 12' 36.00"\tSouth`, `2 deg 0' 0.00" S\tSouth`),
    [-1.21, -2],
  ],
  [table('\t', 'GPSLongitude\tGPSLongitudeRef', '9.75\tW', '-9.75\tW', '9.75\tE'), [-9.75, -9.75, 9.75]],
  [table('\t', 'GPSAltitude', '12.5 m Above Sea Level', '3 m Below Sea Level'), [12.5, -3]],
  [table('\t', 'GPSLatitude', `1 deg 12' 36.00"`), [1.21], 'has no N, S, E or W'],
  [table('\t', 'plot', '12N', '3W'), 'text'],
])('%j has %j', async (content, values, doubt) => {
  expect(await secondColumn(content)).toEqual([values, doubt && expect.stringContaining(doubt)]);
});

test('a month may be a word', async () => {
  const days = `31 Jan 2024|31-Jan-24|31JAN2024|January 31st, 2024|2024-Jan-31|31. Januar 2024|31 janv. 2024|31 de enero de 2024|2024年1月31日`;
  const times = `Jan 31, 2024, 6:05 PM|Wed, 31 Jan 2024 18:05:00 GMT|Wed Jan 31 18:05:00 2024`;
  for (const [cells, time] of [
    [days, '2024-01-31'],
    [times, '2024-01-31 18:05:00'],
  ]) {
    const [values] = await secondColumn(table(';', 't', ...cells.split('|')));
    expect(values).toEqual(cells.split('|').map(() => time));
  }
});

test("a workbook's dates are times with their format or without, and only text may have a point for thousands", async () => {
  const column = async (heading, ...cells) => {
    const rows = cells.map((cell, place) => [`${place}.png`, cell, '0,5']);
    return (await secondColumn(await writeWorkbook([['file', heading, 'depth'], ...rows]).toBuffer()))[0];
  };
  const formatted = { value: new Date(Date.UTC(2024, 0, 31, 18)), format: 'dd/mm/yyyy hh:mm' };
  expect(await column('Date', formatted, 45323)).toEqual(['2024-01-31 18:00:00', '2024-02-01']);
  expect(await column('n', 1.125, 950)).toEqual([1.125, 950]);
  expect(await column('n', '1.125', 950)).toEqual([1125, 950]);
});

test('a price of 1.200 goes by the decimal mark of its table', async () => {
  const priceBeside = async (weight) =>
    String((await readPriceTable(saved(table(';', 'price;weight', `1.200 €;${weight}`))))[0].price);
  expect([await priceBeside('0,5'), await priceBeside('0.5')]).toEqual(['1200', '1.2']);
});

test.each([
  [String.raw`["two\nlines", "a\tb", "\ud83e\udd80", "a\\n\"b\""]`, ['two\nlines', 'a\tb', '🦀', 'a\\n"b"']],
  [String.raw`['red\xa0fox', '\U0001f980', 'it\'s']`, ['red\u00a0fox', '🦀', "it's"]],
  ['[3, 17]', ['3', '17']],
])('the list %s has its tags', (cell, tags) => expect(tagsInCell(cell, [])).toEqual(tags));

test('a table is written in the format that its name promises', async () => {
  const written = (name) =>
    tableFor(
      name,
      ['path', 'cost'],
      [
        ['=007 <a>.png', 1.5],
        ['b.png', null],
      ],
    );
  expect((await readDocument(saved(await written('r.XLSX')))).worksheets).toEqual([
    [
      ['path', 'cost'],
      ['=007 <a>.png', '1.5'],
      ['b.png', ''],
    ],
  ]);
  expect(await written('r.tsv')).toMatch(/^path\tcost\n/);
  await expect(written('r.xls')).rejects.toThrow('End its name in .xlsx');
});

describe('in a project', () => {
  const { api } = startEngine();
  const owner = once(() => ownerOf(api));

  test('tables from another machine give their labels, attributes and predictions, and classes lose what a spreadsheet added', async () => {
    const { at, call, labels } = await owner();
    const from = (name, header, ...cells) =>
      write(at(name), [header, ...cells.map((cell, place) => `D:\\photos\\${place}.png,${cell}`)].join('\n'));
    // As an earlier version has saved it.
    await call('describeClass', { name: 'barn\u00a0owl' });
    const status = await call('add', {
      labels: from('a.csv', 'path,label', 'red\u00a0fox', '"red\nfox"', 'red fox', "'-5 C", 'barn owl'),
      metadata: [from('b.csv', 'path,Count', '"1,200"', '7')],
      predictions: from('c.csv', 'path,score', 0.1, 0.2, 0.3),
    });
    expect(await labels()).toMatchObject({
      0: 'red fox',
      1: 'red fox',
      2: 'red fox',
      3: '-5 C',
      4: 'barn\u00a0owl',
    });
    expect(status).toMatchObject({ metadata: [{ images: 2 }], predictions: { images: 3 } });
    expect(status.warnings).toContainEqual(
      expect.stringContaining('"Count" has 1,200, which was taken for 1200'),
    );
    expect(status.reviews[0].understood.warnings).toEqual([expect.stringContaining('matched by their ends')]);
  });

  test('the window is not asked for a column that a table has no need of', async () => {
    const { at, call } = await owner();
    const previewOf = (content) => call('previewTable', { file: write(at('t.csv'), content) });
    expect(await previewOf('image_id,bbox\n0,"[1, 2, 3, 4]"')).toBeNull();
    expect(await previewOf('deploymentID,mediaID,observationType\nhedge,m1,blank')).toBeNull();
    expect(await previewOf('0.png,1,2,30,40,crab')).toMatchObject({ labelColumns: ['label'] });
  });
});
