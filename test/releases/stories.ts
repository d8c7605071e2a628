// How each saved project of the latest release came about, in that release's own routes, as its window called them.
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { range } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import { BOX_CLASSES, BOX_WRITERS } from '../support/box-files';
import { numberedClip } from '../support/clips';
import { writeNpy } from '../support/feature-files';
import { filesIn, newFolder, readCsv, write } from '../support/files';
import { numberedImage, numberOf } from '../support/numbered-images';
import { clouds } from '../support/numbers';
import { deliver, RESULTS } from '../support/vendors';

const truthOf = (number) => (number % 2 ? 'owl' : 'fox');

/** Images 0 to 23 are the pool, and 24 to 31 are labeled. */
async function start(api, folder, project) {
  const [pool, labels] = [join(folder, 'pool'), join(folder, 'labeled')];
  for (const number of range(32))
    write(
      number < 24 ? join(pool, `${number}.png`) : join(labels, truthOf(number), `${number}.png`),
      await numberedImage(number),
    );
  const call = (route, input) => finish(api[route]({ project, ...input }));
  await call('add', { pool, labels });
  const images = await api.images({ project, ids: range(1, 33) });
  const idsOf = (numbers) =>
    numbers.map((n) => images.find(({ path }) => path.split('/').at(-1) === `${n}.png`).id);
  return {
    call,
    label: (numbers, name) => call('label', { ids: idsOf(numbers), class: name }),
    decide: (numbers, decision) => call('decide', { ids: idsOf(numbers), decision }),
    table: (name, ...rows) =>
      call('add', { labels: write(join(folder, name), ['path,label', ...rows].join('\n')) }),
  };
}

async function startWithoutLabels(api, folder, project) {
  const pool = join(folder, 'pool');
  for (const number of range(24)) write(join(pool, `${number}.png`), await numberedImage(number));
  const call = (route, input) => finish(api[route]({ project, ...input }));
  await call('add', { pool });

  /** Sends a batch, and gives the name and the number of each of its package's images. */
  async function send(request) {
    const { id } = await call('select', { strategy: 'random', ...request });
    const out = join(folder, `order ${id}`);
    await call('export', { format: 'label-studio', out });
    const named = async (name) => ({ name, number: await numberOf(join(out, 'images', name)) });
    return Promise.all(filesIn(join(out, 'images')).map(named));
  }
  return { call, send };
}

/** An audit of rows of features is out. Its answers are written to the file that `answers` names. */
async function sendAudit(api, folder, project, answers) {
  const call = (route, input) => finish(api[route]({ project, ...input }));
  const { features, classes } = clouds(160, 8, 2, 1);
  const names = range(160).map((row) => `${row}.jpg`);
  const table = (name, some) =>
    write(
      join(folder, name),
      ['path,label', ...some.map((path) => `${path},${truthOf(classes[parseInt(path)])}`)].join('\n'),
    );
  await call('add', {
    features: writeNpy(join(folder, 'features.npy'), names, features),
    labels: table('labels.csv', names.slice(0, 60)),
  });
  await call('draftAudit', { maxError: 0.15 });
  const { picks, budget } = await api.draft({ project });
  await call('export', { format: 'folder', out: join(folder, 'order 1') });
  const paths = picks.slice(0, budget).map(({ path }) => path);
  return { call, file: table(answers, paths) };
}

/** By the name of the file. Each image has a `name` and its `tags`. */
const TAG_WRITERS = {
  'folder.csv': (images) =>
    ['file,label', ...images.map(({ name, tags }) => `${name},${tags.join(';') || 'none'}`)].join('\n'),
  'label-studio.json': (images) =>
    JSON.stringify(
      images.map(({ name, tags }) => ({
        data: { image: name },
        annotations: [{ result: tags.length > 0 ? [{ value: { choices: tags } }] : [] }],
      })),
    ),
  'cvat.xml'(images) {
    const marks = (tags) => (tags.length > 0 ? tags : ['nothing here']).map((tag) => `<tag label="${tag}"/>`);
    const entries = images.map(({ name, tags }) => `<image name="${name}">${marks(tags).join('')}</image>`);
    return `<annotations>${entries.join('')}</annotations>`;
  },
  'ground-truth.manifest': (images) =>
    images
      .map(({ name, tags }) =>
        JSON.stringify({
          'source-ref': `s3://bucket/${name}`,
          job: [...tags.keys()],
          'job-metadata': { 'class-map': { ...tags } },
        }),
      )
      .join('\n'),
};

export const STORIES = {
  /** Three batches, of which one is cancelled and one still out, and a draft. */
  async orders(api, folder, project) {
    const { call, label, decide } = await start(api, folder, project);
    const pricing = { kind: 'flat', price: '0.25' };
    async function send(batch, request) {
      const { picks, budget } = await call('select', {
        strategy: 'random',
        pricing,
        seed: batch,
        ...request,
      });
      const out = join(folder, `order ${batch}`);
      await call('export', { format: 'label-studio', out, classes: ['heron'] });
      const numbers = (role) =>
        picks
          .slice(0, budget)
          .flatMap((pick) => (pick.role === role ? parseInt(pick.path.split('/').at(-1)) : []));
      const receive = async (name, answer) =>
        call('receive', {
          file: await deliver(
            out,
            ['label-studio', 'export.json'],
            async (file) => answer(await numberOf(file)),
            name,
          ),
        });
      return { train: numbers('train'), test: numbers('test'), checks: numbers('check'), receive };
    }

    const first = await send(1, { budget: 12, testSample: 2, checks: 3 });
    const [tied, skipped, corrected, overruled, tiedLater] = first.train;
    const slips = { [tied]: ['fox', 'owl'], [skipped]: [null], [corrected]: ['Fox'], [overruled]: ['fox'] };
    const wrong = (number) => first.checks.slice(0, 2).includes(number) && ['wolf'];
    await first.receive('first.json', (number) => slips[number] ?? (wrong(number) || [truthOf(number)]));
    const later = {
      [corrected]: ['owl'],
      [tiedLater]: [null, 'wolf'],
      [first.checks[0]]: [truthOf(first.checks[0])],
    };
    await first.receive('correction.json', (number) => later[number]);
    await first.receive('undone.json', () => ['heron']);
    await call('undoDelivery');
    await label([overruled], 'owl');

    const second = await send(2, { budget: 5, testSample: 2, pricing: { kind: 'flat', price: '0.4' } });
    await second.receive('part.json', (n) => [second.test[0], second.train[0]].includes(n) && [truthOf(n)]);
    await call('cancelBatch', { batch: 2 });

    const third = await send(3, { budget: 4, checks: 1, seed: 1 });
    for (const [turn, result] of RESULTS.entries()) {
      const out = join(folder, 'order 9', String(turn));
      await call('export', { format: result[0], out, batch: 3 });
      await deliver(
        out,
        result,
        async (file) => [truthOf(await numberOf(file))],
        `../../late/${result.join(' ')}`,
      );
    }

    const sent = [first, third].flatMap(({ train, test }) => [...train, ...test]);
    const open = range(24).filter((n) => ![...sent, second.test[0], second.train[0]].includes(n));
    await decide(open.slice(0, 2), 'exclude');
    await call('select', { strategy: 'kcenter', money: '1', pricing, checks: 1 });
    await decide(open.slice(1, 3), 'keep');
  },

  /** The owner's labels come from the window, tables and folders in turn, and some were undone. */
  async corrections(api, folder, project) {
    const { call, label, decide, table } = await start(api, folder, project);
    await table('first.csv', '0.png,fox', '1.png,fox', '2.png,Fox', '3.png,owl', 'nowhere.png,owl');
    await label([1, 4, 5, 24], 'heron');
    await table('second.csv', '0.png,owl', '4.png,fox', '6.png,fox');
    await table(
      'first.csv',
      '0.png,wolf',
      '1.png,fox',
      '2.png,Fox',
      '3.png,owl',
      '5.png,owl',
      'nowhere.png,owl',
    );
    await label([4, 7], 'wolf');
    await call('undo');
    await label([6, 8], 'owl');
    await label([6], null);
    await decide([9, 10, 11], 'keep');
    await decide([9], 'exclude');
    await call('undo');
    await decide([10], null);
    await decide([12], 'exclude');
    await call('select', { strategy: 'random', budget: 5, testSample: 1 });
    await label([13], 'fox');
  },

  /** Rows of features, with a price for each. */
  async rows(api, folder, project) {
    const call = (route, input) => finish(api[route]({ project, ...input }));
    const { features, classes } = clouds(20, 4, 2, 1);
    const names = range(20).map((row) => `row ${row}`);
    const table = (name, lines) => write(join(folder, name), lines.join('\n'));
    await call('add', {
      features: writeNpy(join(folder, 'features.npy'), names, features),
      labels: table('labels.csv', ['path,label', ...range(6).map((row) => `${names[row]},${classes[row]}`)]),
    });
    const file = table('prices.csv', ['path,price', ...names.map((name, row) => `${name},0.${10 + row}`)]);
    const request = { strategy: 'random', money: '1', pricing: { kind: 'table', file } };
    await call('select', request);
    await call('export', { format: 'folder', out: join(folder, 'order 1') });
    await call('select', request);
  },

  /** Two folders, a clip and a table, with groups held out, a described and renamed class, and a capped draft. */
  async season(api, folder, project) {
    const { call } = await start(api, folder, project);
    const other = join(folder, 'other');
    for (const number of range(6)) write(join(other, `${number}.png`), await numberedImage(40 + number));
    numberedClip(join(other, 'night.mp4'), 30);
    const rows = range(24).map((n) => `pool/${n}.png;trap ${n % 6};0,${10 + n}`);
    const metadata = [write(join(folder, 'traps.csv'), ['file;Trap;Score', ...rows].join('\n'))];
    await call('add', { addPool: [other], metadata, framesEvery: 0.5 });
    const { picks, budget } = await call('select', {
      strategy: 'random',
      budget: 16,
      testSample: 3,
      holdOutBy: 'Trap',
    });
    await call('export', { format: 'folder', out: join(folder, 'order 1') });
    const answers = picks
      .slice(1, budget)
      .map(({ folder, path }, place) => `${join(folder, path)},${truthOf(place)}`);
    await call('receive', {
      file: write(join(folder, 'order 1/answers.csv'), ['path,label', ...answers].join('\n')),
      annotator: 'Ann',
    });
    write(
      join(folder, 'late/owed.csv'),
      `path,label\n${join(picks[0].folder, picks[0].path).slice(folder.length + 1)},owl`,
    );
    await call('describeClass', { name: 'owl', description: 'Flat face' });
    await call('renameClass', { from: 'fox', to: 'red fox' });
    await call('select', { strategy: 'random', budget: 3, where: ['Score>0.1'], cap: { Trap: 1 } });
  },

  /**
   * Boxes and outlines from files, from the window and from two annotators, with a detector's predictions. An order
   * that is priced by the box is still out.
   */
  async boxes(api, folder, project) {
    const { call, send } = await startWithoutLabels(api, folder, project);
    const rows = range(8).map((n) => `${n}.png,${BOX_CLASSES[n % 2]},1,${n % 3},6,7`);
    const header = 'path,label,xmin,ymin,xmax,ymax';
    const detections = range(8, 24).map((n) => ({
      file: `${n}.png`,
      detections: [{ category: '1', conf: n / 25, bbox: [0.1, n / 100, 0.5, 0.5] }],
    }));
    await call('add', {
      labels: write(join(folder, 'boxes.csv'), [header, ...rows].join('\n')),
      predictions: write(
        join(folder, 'found.json'),
        JSON.stringify({ detection_categories: { 1: 'fox' }, images: detections }),
      ),
    });
    const outlined = {
      categories: [{ id: 1, name: 'hare' }],
      images: [{ id: 1, file_name: '8.png', width: 8, height: 8 }],
      annotations: [{ image_id: 1, category_id: 1, bbox: [1, 1, 5, 4], segmentation: [[1, 1, 6, 2, 3, 5]] }],
    };
    await call('add', { labels: write(join(folder, 'outlines.json'), JSON.stringify(outlined)) });
    const [bare, redrawn] = await api.findImages({ project, names: ['9.png', '1.png'] });
    const drawn = { class: 'heron', x: 0.125, y: 0.3, width: 0.5, height: 1 / 3 };
    await call('annotate', { ids: [bare.id], contents: { classes: [], boxes: [] } });
    await call('annotate', { ids: [redrawn.id], contents: { classes: ['heron'], boxes: [drawn] } });

    const pricing = { kind: 'boxes', price: '0.1', perBox: '0.1' };
    const boxed = (images, shift = 0) =>
      images.map(({ name, number }, place) => ({
        name,
        width: 8,
        height: 8,
        boxes: range((number + 1) % 3).map((n) => ({
          class: BOX_CLASSES[n],
          x: 3 * n + (place % 2) * shift,
          y: 1,
          width: 2,
          height: 3 + (number % 4),
        })),
      }));
    const first = await send({ budget: 7, testSample: 2, checks: 1, pricing });
    for (const [annotator, shift] of Object.entries({ Ann: 0, Ben: 2 }))
      await call('receive', {
        file: BOX_WRITERS.coco(join(folder, annotator), boxed(first, shift)),
        annotator,
      });
    await call('renameClass', { from: 'hare', to: 'brown hare' });

    const second = boxed(await send({ budget: 4, testSample: 1, pricing }));
    for (const format of ['coco', 'cvat', 'label-studio', 'label-studio-min', 'ground-truth']) {
      const file = BOX_WRITERS[format](newFolder(), second);
      cpSync(file, join(folder, 'late', `${format} ${basename(file)}`));
    }
    await call('select', { strategy: 'random', budget: 2, pricing });
  },

  /** Tags from a table, from the window and from three annotators. An order is still out. */
  async tags(api, folder, project) {
    const { call, send } = await startWithoutLabels(api, folder, project);
    await call('add', {
      task: 'tags',
      labels: write(join(folder, 'tags.csv'), 'path,label\n0.png,day;fox\n1.png,owl\n2.png,nothing here'),
    });
    const ids = (await api.findImages({ project, names: ['0.png', '2.png', '3.png'] })).map(({ id }) => id);
    await call('tag', { ids, class: 'snow', isOn: true });
    await call('tag', { ids: ids.slice(0, 1), class: 'day', isOn: false });

    const tagged = (images, slip = 0) =>
      images.map(({ name, number }) => ({
        name,
        tags: ['day', 'fox', 'owl'].filter((_, bit) => ((number ^ (number % 3 ? 0 : slip)) >> bit) & 1),
      }));
    const pricing = { kind: 'flat', price: '0.2' };
    const first = await send({ budget: 11, testSample: 3, checks: 1, pricing });
    for (const [annotator, slip] of Object.entries({ Ann: 0, Ben: 1, Cem: 6 })) {
      const answers = TAG_WRITERS['folder.csv'](tagged(first, slip).slice(annotator === 'Cem' ? 5 : 0));
      await call('receive', { file: write(join(folder, `${annotator}.csv`), answers), annotator });
    }
    await call('renameClass', { from: 'snow', to: 'deep snow' });

    const second = tagged(await send({ budget: 5, testSample: 1, pricing }));
    for (const [name, writer] of Object.entries(TAG_WRITERS))
      write(join(folder, 'late', name), writer(second));
    await call('select', { strategy: 'random', budget: 2, pricing });
  },

  /** An audit has come back, and the model has labeled. */
  async audit(api, folder, project) {
    const { call, file } = await sendAudit(api, folder, project, 'answers.csv');
    await call('receive', { file });
    await call('autolabel');
  },

  /** An audit is still out. */
  async 'audit-out'(api, folder, project) {
    await sendAudit(api, folder, project, 'late/answers.csv');
  },

  /** One order has come back from Mechanical Turk's two workers, and another is still there. */
  async mturk(api, folder, project) {
    const { call } = await start(api, folder, project);
    const pricing = { kind: 'flat', price: '0.05' };
    const send = async (out) => {
      await call('select', { strategy: 'random', budget: 6, testSample: 1, checks: 1, pricing });
      await call('export', { format: 'mturk', out, baseUrl: 'https://example.com/order' });
    };
    await send(join(folder, 'order 1'));
    const rows = [];
    for (const { image_url: url } of readCsv(join(folder, 'order 1/input.csv'))) {
      const truth = truthOf(await numberOf(join(folder, 'order 1/images', basename(url))));
      rows.push(`H,A,Approved,${url},${truth}`, `H,B,Approved,${url},fox`, `H,C,Rejected,${url},spam`);
    }
    const header = 'HITId,WorkerId,AssignmentStatus,Input.image_url,Answer.category.label';
    await call('receive', { file: write(join(folder, 'results.csv'), [header, ...rows].join('\n')) });
    await send(join(folder, 'order 2'));
  },
};
