import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readForTask } from '../../src/main/app/labels/read-for-task';
import { describeLabel } from '../../src/main/domain/labels/label';
import { TASKS } from '../../src/tasks';
import { newFolder, write } from '../support/files';
import { zipWithoutFlag } from '../support/label-files';

const at = (minute, zone = '21') => `2025-04-01T${zone}:0${minute}:00${zone === '21' ? '+02:00' : 'Z'}`;
const MEDIA = [
  'mediaID,deploymentID,timestamp,filePath,fileName',
  ...[0, 1, 2, 3, 4, 5].map((number) => `m${number},hedge,${at(number)},media/${number}.jpg,${number}.jpg`),
  `m6,pond,${at(0)},https://example.org/assets/m6/file,0.jpg`,
].join('\n');
const HEADER =
  'deploymentID,mediaID,eventStart,eventEnd,observationLevel,observationType,scientificName,classificationMethod,bboxX,bboxY,bboxWidth,bboxHeight';
const MIXED = [
  `hedge,NA,${at(0, '19')},${at(2, '19')},event,animal,Vulpes vulpes,human`,
  'hedge,m1,,,media,animal,Meles meles,machine',
  'hedge,m2,,,media,blank,NA,human',
  'hedge,m3,,,media,unknown,,human',
  'hedge,m4,,,media,unclassified,,',
  'hedge,m5,,,media,animal,Meles meles,human,0.1,0.2,0.3,0.4',
  'pond,m6,,,media,vehicle,,human',
  'pond,gone,,,media,human,,human',
];

const filesOf = (rows) => ({
  'datapackage.json': JSON.stringify({
    resources: [
      { name: 'media', path: 'files.csv' },
      { name: 'observations', path: 'observations.csv' },
    ],
  }),
  'files.csv': MEDIA,
  'observations.csv': [HEADER, ...rows].join('\n'),
});

async function read(files, name, task) {
  const folder = newFolder();
  for (const [path, content] of Object.entries(files)) write(join(folder, path), content);
  const { answers, ...how } = await readForTask(join(folder, name), { task: TASKS[task] });
  const labels = answers.map(({ names, label, unread }) => [names[0], unread ?? describeLabel(label)]);
  return { ...how, answers, labels: Object.fromEntries(labels) };
}

test.each(['observations.csv', 'datapackage.json', '.', 'all.zip'])(
  '%s gives what people have observed',
  async (name) => {
    const files = name === 'all.zip' ? { [name]: zipWithoutFlag(filesOf(MIXED), 'utf8') } : filesOf(MIXED);
    const { task, labels, unused, warnings } = await read(files, name);
    expect([task, labels]).toEqual([
      'classes',
      {
        'media/0.jpg': 'Vulpes vulpes',
        'media/1.jpg': 'Vulpes vulpes',
        'media/2.jpg': 'blank',
        'media/3.jpg': expect.stringContaining('"unknown"'),
        'media/5.jpg': 'Meles meles',
        'pond/0.jpg': 'vehicle',
      },
    ]);
    expect(unused.map(({ reason }) => reason).join()).toMatch(
      /A machine.*no file for gone.*project of boxes/,
    );
    expect(warnings).toEqual([expect.stringContaining('2 images have the labels of their events')]);
  },
);

test('a blank has nothing in it, and an animal with no box is no blank', async () => {
  const { labels, answers } = await read(filesOf(MIXED), 'observations.csv', 'boxes');
  expect(labels).toMatchObject({
    'media/0.jpg': expect.stringContaining('no box'),
    'media/2.jpg': 'nothing here',
  });
  expect(answers.flatMap(({ label }) => label?.objects ?? [])).toEqual([
    { class: 'Meles meles', box: { x: 0.1, y: 0.2, width: 0.3, height: 0.4 } },
  ]);
  expect((await read(filesOf([MIXED[2], MIXED[5]]), '.')).task).toBe('boxes');
});

test('observations without their media are refused with the cause', async () => {
  const { 'observations.csv': observations } = filesOf(MIXED);
  await expect(read({ 'a.csv': observations }, 'a.csv')).rejects.toThrow('whose media.csv is not beside it');
});
