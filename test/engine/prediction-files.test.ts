import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { STREAMED_BYTES } from '../../src/main/formats/files/document';
import { readPredictions } from '../../src/main/formats/predictions/read-predictions';
import { TASKS } from '../../src/tasks';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { ownerOf } from '../support/owner';

const bbox = [0.1, 0.1, 0.5, 0.5];
const animal = (more = {}) => ({ category: '1', conf: 0.9, bbox, ...more });
const saved = (name, json) => write(join(newFolder(), name), JSON.stringify(json));

async function read(location, classes = []) {
  const [entries, notes] = [[], []];
  const names = { labels: [], exported: [], isClass: (name) => classes.includes(name) };
  await readPredictions(location, TASKS.boxes.formats, names, async (part) => {
    entries.push(...part.entries);
    await part.more?.((entry) => entries.push(entry));
    notes.push(...(part.warnings ?? []), ...(part.unused ?? []).map(({ what }) => what));
  });
  const said = entries.map(({ names, unread, objects }) => [
    names[0],
    unread ?? objects?.map((one) => one.class),
  ]);
  return { entries, notes, said: Object.fromEntries(said) };
}

const SEASON = {
  images: [
    {
      file: 'a.jpg',
      detections: [
        animal({
          classifications: [
            ['7', 0.5],
            ['2', 0.25],
          ],
        }),
        animal({ conf: 0.2 }),
      ],
    },
    { file: 'b.jpg', failure: 'Failure image access', detections: null },
    { file: 'c.jpg', failure: null, detections: [animal({ category: '9' })] },
    { file: 'd.jpg', detections: [animal({ bbox: [1] })] },
  ],
  detection_categories: { 1: 'animal' },
  classification_categories: { 2: 'elk', 7: 'fox' },
};

test("MegaDetector's boxes take their species, and its failures and unlisted categories are named", async () => {
  const { said, entries, notes } = await read(saved('md.json', SEASON));
  expect(said).toEqual({
    'a.jpg': ['fox', 'animal'],
    'b.jpg': expect.stringContaining('Failure image access'),
    'c.jpg': [],
    'd.jpg': expect.stringContaining('detections.0.bbox'),
  });
  expect(entries[0].scores).toEqual([
    ['fox', 0.45],
    ['elk', 0.225],
    ['animal', 0.2],
  ]);
  expect(notes).toEqual(['1 detection of the category 9']);
  expect((await read(saved('md.json', SEASON), ['animal'])).said['a.jpg']).toEqual(['animal', 'animal']);
});

test('a large file in a zip, whose names follow its images, reads as a small one does', async () => {
  const large = Buffer.from(JSON.stringify({ ...SEASON, info: ' '.repeat(STREAMED_BYTES) }));
  const zip = write(join(newFolder(), 'a.zip'), zipSync({ 'md.json': large }, { level: 0 }));
  expect(await read(zip)).toEqual(await read(saved('md.json', SEASON)));
});

test("a clip's frame with no detection is empty, unless the file may have only the best frames", async () => {
  const clip = (...frames) => ({
    images: [
      {
        file: 'a.mp4',
        frame_rate: 10,
        frames_processed: [0, 10, 20],
        detections: frames.map((frame_number) => animal({ frame_number })),
      },
    ],
  });
  expect((await read(saved('md.json', clip(0, 20)))).said).toEqual({
    'a.mp4#frame=0': ['animal'],
    'a.mp4#frame=10': [],
    'a.mp4#frame=20': ['animal'],
  });
  const best = await read(saved('md.json', clip(10)));
  expect([best.said, best.notes]).toEqual([
    { 'a.mp4#frame=10': ['animal'] },
    [expect.stringContaining('best frame')],
  ]);
});

test("SpeciesNet's last word names its animals, and comes before its classifier's", async () => {
  const [lion, cats] = [
    '1;mammalia;carnivora;felidae;panthera;leo;lion',
    '2;mammalia;carnivora;felidae;;;cat family',
  ];
  const detections = ['animal', 'human'].map((label) => animal({ label }));
  const classifications = { classes: [lion], scores: [0.4] };
  const predictions = [
    { filepath: 'a.jpg', detections, classifications, prediction: cats, prediction_score: 0.8 },
    { filepath: 'b.jpg', detections, classifications, prediction: '3;;;;;;blank', prediction_score: 0.9 },
    { filepath: 'c.jpg', failures: ['CLASSIFIER', 'DETECTOR'] },
  ];
  const { said, entries } = await read(saved('out.json', { predictions }));
  expect(said).toEqual({
    'a.jpg': ['cat family', 'human'],
    'b.jpg': ['animal', 'human'],
    'c.jpg': expect.stringContaining('DETECTOR'),
  });
  expect(entries[0].scores).toEqual([
    ['cat family', 0.8],
    ['lion', 0.4],
  ]);
});

const { api, cli } = startEngine();

test('files of predictions add up, and none takes the place of another unsaid', async () => {
  const { at, project, call, ask } = await ownerOf(api);
  const output = (name, numbers) =>
    write(
      at(name),
      JSON.stringify({
        images: numbers.map((number) => ({ file: `${number}.png`, detections: [animal()] })),
      }),
    );
  const add = async (...files) =>
    (await cli(['add', project, ...files.flatMap((file) => ['--predictions', file])])).stderr;
  const counts = async () => (await ask('status')).predictions.sources.map(({ images }) => images);
  output('run/north.json', [0, 1]);
  output('run/south.json', [2]);
  write(at('run/weather.csv'), 'path,degrees\n9.png,20\n');

  expect(await add(at('run'), output('east.json', [3, 4]))).toContain('weather.csv');
  expect(await counts()).toEqual([3, 2]);
  expect(await add(output('later.json', [4, 5]))).toMatch(
    /east.json for 1 image[^]*still count for 4 images/,
  );
  expect(await counts()).toEqual([3, 1, 2]);
  await add(output('later.json', [6]));
  expect(await counts()).toEqual([3, 1, 1]);

  await expect(
    call('add', { predictions: [output('good.json', [7]), output('bad.json', [99])] }),
  ).rejects.toThrow('bad.json');
  expect(await counts()).toEqual([3, 1, 1]);
  expect((await call('add', { predictions: null })).predictions).toBeNull();
});
