import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { matcherAnywhere } from '../../src/main/common/files/foreign-paths';
import { nameMatcher } from '../../src/main/common/files/match-names';
import { readAnswers } from '../../src/main/formats/answers/read-answers';
import { readClassList } from '../../src/main/formats/tables/lists';
import { FIXTURES, newFolder, write } from '../support/files';

async function readLabelTable(file) {
  const { answers } = await readAnswers(file);
  return answers.flatMap(({ names, label }) => label.tags.map((name) => ({ name: names[0], class: name })));
}
const read = (content) => readLabelTable(write(join(newFolder(), 'labels.csv'), content));

test.each(['returned-excel-utf8.csv', 'returned-excel-semicolon-1252.csv'])(
  '%s gives its three labels',
  async (name) => {
    expect(await readLabelTable(join(FIXTURES, 'labels', name))).toEqual([
      { name: 'exif-3.jpg', class: 'house' },
      { name: 'exif-6.jpg', class: 'shed, wooden' },
      { name: 'cmyk.jpg', class: 'château' },
    ]);
  },
);

test('a table reads the same however it was saved', async () => {
  const text = fc.constantFrom(
    '007',
    '1e3',
    'TRUE',
    'a, b',
    'a;b',
    'say "hi"',
    'été',
    '猫',
    '=A1',
    'null',
    "it's",
  );
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    header: fc.constantFrom(['path', 'label'], ['File Name', 'CLASS'], ['image_path', 'Category']),
    title: fc.constantFrom([], [['Birds, 2026'], []]),
    encoding: fc.constantFrom(['utf8', false], ['utf8', true], ['utf16le', true]),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(text, text), { minLength: 1 }),
      saving,
      async (rows, { header, title, encoding, ...style }) => {
        const saved = iconv.encode(Papa.unparse([...title, header, ...rows, ['', '']], style), encoding[0], {
          addBOM: encoding[1],
        });
        expect(await read(saved)).toEqual(rows.map(([name, label]) => ({ name, class: label })));
      },
    ),
    { numRuns: 300 },
  );
});

test.each([
  ['path,label\na.png,"cat\nb.png,dog', 'Row 2 of .* has a quotation mark that does not close'],
  ['path,label\na.png,shed, wooden', 'Row 2 of .* has more cells than the header'],
  ['path,label,label\na.png,cat,dog', 'has two "label" columns'],
  ['', 'is empty'],
  ['hello', 'has no header row'],
])('%j is refused with its cause', async (content, message) => {
  await expect(read(content)).rejects.toThrow(new RegExp(message));
});

test.each([
  ['a/1.jpg', ['a/1.jpg']],
  ['.\\A\\1.JPG', ['a/1.jpg']],
  ['C:\\data\\pool\\b\\1.jpg', ['b/1.jpg']],
  ['only', ['c/only.png']],
  ['1.jpg', ['a/1.jpg', 'b/1.jpg']],
  ['elsewhere/a/1.jpg', []],
  ['e\u0301.png', ['é.png']],
  ['x%20y.jpg', ['x%20y.jpg']],
])('the name %s means %j', (name, paths) => {
  const items = ['a/1.jpg', 'b/1.jpg', 'c/only.png', 'é.png', 'x y.jpg', 'x%20y.jpg'].map((path) => ({
    path,
  }));
  expect(nameMatcher(items, '/mnt/pool')(name).map(({ path }) => path)).toEqual(paths);
});

test.each([
  ['D:\\photos\\a\\1.jpg D:\\photos\\b\\1.JPG D:\\photos\\c\\only.png', 'a/1.jpg b/1.jpg -'],
  ['/home/sorted/cat/only.png /home/sorted/dog/1.jpg', 'd/only.png a/1.jpg,b/1.jpg'],
  ['/data/pool/a/1.jpg /data/test/b/1.jpg', 'a/1.jpg -'],
  ['/data/train/a/1.jpg /data/test/a/1.jpg', '- -'],
  ['photos/a/1.jpg', '-'],
])('in one table, %s mean %s', (text, paths) => {
  const [names, items] = [text.split(' '), ['a/1.jpg', 'b/1.jpg', 'd/only.png'].map((path) => ({ path }))];
  const found = names.map(matcherAnywhere(items, () => names, '/mnt/pool'));
  expect(found.map((own) => own.map(({ path }) => path).join() || '-')).toEqual(paths.split(' '));
});

test('a path of this machine does not mean another file of its name', () => {
  const folder = newFolder();
  write(join(folder, 'pool/1.jpg'), 'one');
  const matches = (content) => {
    const name = write(join(folder, 'other/1.jpg'), content);
    return matcherAnywhere([{ path: '1.jpg' }], () => [name], join(folder, 'pool'))(name).length;
  };
  expect([matches('one'), matches('another')]).toEqual([1, 0]);
});

test('one letter beyond ASCII in a short file is still UTF-8', async () => {
  expect(await read('path,label\nCON,猫')).toEqual([{ name: 'CON', class: '猫' }]);
});

test.each([
  'label\ncat\n"shed, wooden"\n',
  'Class\r\ncat\r\nshed, wooden\r\n',
  'label,\ncat,\n"shed, wooden",\n',
])('the list of classes %j has two', async (content) => {
  expect(await readClassList(write(join(newFolder(), 'classes.csv'), content))).toEqual([
    'cat',
    'shed, wooden',
  ]);
});
