import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { labelsIn, startEngine } from '../support/engine';
import { fashion, filesIn, newFolder, originalsOf, readCsv, write, writeDataset } from '../support/files';

const engine = startEngine();
const { api, run } = engine;

const TAGS = ['cat', 'day', 'red fox'];
const tagsOf = (place) => TAGS.filter((_, bit) => (place >> bit) & 1);
const PLACES = range(16);
const EXPECTED = Object.fromEntries(
  PLACES.map((place) => [`${place}.png`, tagsOf(place).join('; ') || 'nothing here']),
);

async function added(name, content, request) {
  const { project, pool, folder } = await writeDataset(newFolder(), { pool: 20, labeled: 0 });
  return run(api.add({ project, pool, labels: write(join(folder, name), content), ...request }));
}

const table = (cellOf) =>
  [
    'path,label',
    ...PLACES.map((place) => `${place}.png,"${cellOf(tagsOf(place)).replaceAll('"', '""')}"`),
  ].join('\n');

describe('tags', () => {
  test.each([
    ['semicolons', 'a.csv', table((tags) => tags.join(';') || 'none')],
    ['commas', 'a.csv', table((tags) => tags.toReversed().join(', ') || 'Nothing here')],
    ['bars', 'a.csv', table((tags) => tags.join(' | ') || '[]')],
    ["Python's lists", 'a.csv', table((tags) => `[${tags.map((tag) => `'${tag}'`).join(', ')}]`)],
    [
      'a row for each',
      'a.csv',
      [
        'path,tag',
        ...PLACES.flatMap((place) =>
          (tagsOf(place).length ? tagsOf(place) : ['none']).map((tag) => `${place}.png,${tag}`),
        ),
      ].join('\n'),
    ],
    [
      'a column for each',
      'a.csv',
      [
        `file,${TAGS}`,
        ...PLACES.map((place) => `${place}.png,${TAGS.map((tag) => +tagsOf(place).includes(tag))}`),
        '17.png,,,',
      ].join('\n'),
    ],
    [
      'JSON Lines',
      'a.jsonl',
      PLACES.map((place) => JSON.stringify({ file_name: `${place}.png`, labels: tagsOf(place) })).join('\n'),
    ],
    [
      "Label Studio's choices",
      'a.json',
      JSON.stringify(
        range(17).map((place) => ({
          data: { image: `${place}.png` },
          annotations: [
            {
              was_cancelled: place === 16,
              result: tagsOf(place).length ? [{ value: { choices: tagsOf(place) } }] : [],
            },
          ],
        })),
      ),
    ],
    [
      "CVAT's tags",
      'a.xml',
      `<annotations>${PLACES.map(
        (place) =>
          `<image name="${place}.png">${
            tagsOf(place)
              .map((tag) => `<tag label="${tag}"/>`)
              .join('') || '<tag label="nothing here"/>'
          }</image>`,
      ).join('')}</annotations>`,
    ],
    [
      "Ground Truth's lists",
      'a.manifest',
      PLACES.map((place) =>
        JSON.stringify({
          'source-ref': `s3://b/${place}.png`,
          job: tagsOf(place).map((_, id) => id),
          'job-metadata': { 'class-map': { ...tagsOf(place) } },
        }),
      ).join('\n'),
    ],
  ])('in %s are known for what they are', async (_, name, content) => {
    const { project, task } = await added(name, content);
    expect([task, await labelsIn(api, project)]).toEqual(['tags', EXPECTED]);
  });

  test.each([
    ['a taxonomy', (place) => `animal;${['mammal;fox', 'mammal;cat', 'bird;owl'][place % 3]}`, 1],
    ['names with commas', (place) => ['chair, wooden', 'table, wooden', 'chair, metal'][place % 3], 0],
  ])('%s stay classes', async (_, classOf, warnings) => {
    const { task, classes, reviews } = await added(
      'a.csv',
      ['path,label', ...PLACES.map((place) => `${place}.png,"${classOf(place)}"`)].join('\n'),
    );
    expect([task, Object.keys(classes).length, reviews[0].understood.warnings.length]).toEqual([
      'classes',
      3,
      warnings,
    ]);
  });

  test('a list in a project of classes is one class, with a warning', async () => {
    const { reviews } = await added(
      'a.csv',
      table((tags) => tags.join(';')),
      { task: 'classes' },
    );
    expect(reviews[0].understood.warnings.join()).toContain('"cat;day" was taken for one class');
  });

  test('a preview decides no task, and one can be changed once its labels are gone', async () => {
    const content = table((tags) => tags.join(';'));
    expect(await added('a.csv', content, { dryRun: true })).toMatchObject({ task: 'classes', labeled: 0 });
    const { project, labelSources } = await added('a.csv', content);
    await run(api.removeLabels({ project, source: labelSources[0].id }));
    expect(await run(api.add({ project, task: 'boxes' }))).toMatchObject({ task: 'boxes' });
    expect(await api.classes({ project })).toEqual([]);
  });

  test('they go out, are voted on one by one, and are scored by mean average precision', async () => {
    const { project, pool, folder } = await writeDataset(newFolder(), { pool: 160, labeled: 0 });
    const call = (route, input) => run(api[route]({ project, ...input }));
    const images = (await fashion()).slice(600);
    const truthOf = (name) => {
      const { label } = images[parseInt(name)];
      return [
        [5, 7, 9].includes(label) && 'shoe',
        [0, 2, 4, 6].includes(label) && 'top',
        [2, 4, 9].includes(label) && 'winter',
      ].filter(Boolean);
    };
    const rows = range(100).map((place) => `${place}.png,${truthOf(place).join(';') || 'none'}`);
    await call('add', { pool, labels: write(join(folder, 'tags.csv'), ['path,tags', ...rows].join('\n')) });
    const summary = JSON.parse((await engine.cli(['evaluate', project, '--json'])).stdout);
    expect(summary).toMatchObject({
      metric: 'F1',
      basis: 'cross-validation',
      classes: [{ name: 'shoe' }, { name: 'top' }, { name: 'winter' }],
    });
    expect(summary.meanAveragePrecision).toBeGreaterThan(0.5);

    const { picks } = await call('select', { budget: 20, testSample: 4 });
    const out = join(folder, 'order');
    await call('export', { format: 'folder', out, prelabels: true });
    const [sheet, originals] = [readCsv(join(out, 'batch.csv')), await originalsOf(out, pool)];
    expect(sheet.filter(({ suggested }) => /^(shoe|top|winter|nothing here)/.test(suggested))).toHaveLength(
      8,
    );
    const answer = (annotator, more) =>
      call('receive', {
        annotator,
        file: write(
          join(folder, `${annotator}.csv`),
          [
            'key,label',
            ...sheet.map(({ key }, row) => `${key},${[...truthOf(originals[row]), more].join('; ')}`),
          ].join('\n'),
        ),
      });
    await answer('Ann', 'old');
    expect((await answer('Ben', 'new')).conflicts).toHaveLength(20);
    expect((await answer('Cy', 'new')).conflicts).toEqual([]);

    const { id, path } = picks[4];
    await call('tag', { ids: [id], class: 'NEW', isOn: false });
    await call('tag', { ids: [id], class: 'a, b', isOn: true });
    await call('export', { format: 'dataset', out: join(folder, 'set') });
    expect(filesIn(join(folder, 'set/test'))).toHaveLength(5);
    const { file, label } = readCsv(join(folder, 'set/labels.csv')).find((row) => row.path === path);
    expect(JSON.parse(label)).toEqual(['a, b', ...truthOf(path)]);
    expect(readFileSync(join(folder, 'set/train/metadata.jsonl'), 'utf8')).toContain(
      JSON.stringify({ file_name: file.slice(6), labels: JSON.parse(label), label_source: 'owner' }),
    );
    expect(await call('evaluate')).toMatchObject({ basis: 'test' });
  });
});
