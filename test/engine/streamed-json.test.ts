import { join } from 'node:path';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readAnswers } from '../../src/main/formats/answers/read-answers';
import { STREAMED_BYTES } from '../../src/main/formats/files/document';
import { parseStream } from '../../src/main/formats/files/json-stream';
import { newFolder, write } from '../support/files';

async function* inChunks(text, length) {
  for (let start = 0; start < text.length; start += length) yield text.slice(start, start + length);
}
const parse = (text, length, sieve?) =>
  parseStream(inChunks(text, length), { name: 'a.json', bytes: text.length }, sieve);

test('JSON is the same wherever its chunks end, with keys that are numbers in any order', async () => {
  const lists = fc.array(fc.array(fc.oneof(fc.double({ noNaN: true }), fc.string(), fc.constant('"7": [,'))));
  const entries = fc.uniqueArray(fc.tuple(fc.oneof(fc.nat(30).map(String), fc.constant('a')), lists), {
    selector: ([key]) => key,
  });
  await fc.assert(
    fc.asyncProperty(entries, fc.integer({ min: 1, max: 40 }), async (pairs, length) => {
      const text = `[{${pairs.map(([key, value]) => `"${key}" : ${JSON.stringify(value, null, 1)}`).join()}}]`;
      expect(await parse(text, length)).toEqual([JSON.parse(text)]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a sieve sees each record once and whole, and those that it takes are not held', async () => {
  const images = [1, 2, 3, 4].map((id) => ({ id, boxes: [[id, 2], [3]] }));
  for (const length of [1, 7, 30, 1000]) {
    const taken = [];
    const sieve = (record, key) => key === 'images' && taken.push(record) > 0;
    expect(await parse(JSON.stringify({ images, names: ['a', 'b'] }), length, sieve)).toEqual([
      { images: [null, null, null, null], names: ['a', 'b'] },
    ]);
    expect(taken).toEqual(images);
  }
});

test('JSON Lines give a value for each line', async () => {
  expect(await parse('{"a":[1,2]}\r\n{"a":[3]}\n', 4)).toEqual([{ a: [1, 2] }, { a: [3] }]);
});

test('a large file reads as a small one does, in a zip too, and is refused if it is cut off', async () => {
  const coco = (padding) =>
    JSON.stringify({
      annotations: [{ image_id: 1, category_id: 1, bbox: [1, 2, 3, 4] }],
      info: ' '.repeat(padding),
      categories: [{ id: 1, name: 'château' }],
      images: [{ id: 1, file_name: 'a.png' }],
    });
  const [folder, large] = [newFolder(), Buffer.from(`\uFEFF${coco(STREAMED_BYTES)}`)];
  const { answers } = await readAnswers(write(join(folder, 'small.json'), coco(0)));
  const zip = write(join(folder, 'large.zip'), zipSync({ 'instances.json': large }, { level: 0 }));
  expect((await readAnswers(zip)).answers).toEqual(answers);
  await expect(readAnswers(write(join(folder, 'cut.json'), large.subarray(0, -9)))).rejects.toThrow(
    'is not whole JSON',
  );
});
