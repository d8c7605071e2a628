import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeDevice } from '../../src/main/compute/backend/device';
import { labelpick, serving } from '../support/cli';
import { filesIn, newFolder, readCsv, writeDataset } from '../support/files';

function json(args, env) {
  const { status, stdout, stderr } = labelpick([...args, '--json'], env);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('"help COMMAND" lists its options', () => {
  expect(labelpick(['help', 'select'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--budget'),
  });
});

test('the main job runs from the command line', async () => {
  const { folder, pool, labels } = await writeDataset(newFolder(), { pool: 60, labeled: 50 });
  const [project, table, order] = ['shop', 'picks.csv', 'order'].map((name) => join(folder, name));
  const selected = labelpick([
    'select',
    project,
    '--pool',
    pool,
    '--labels',
    labels,
    '--budget',
    '10',
    '--strategy',
    'dulo',
    '--out',
    table,
  ]);
  expect(selected.stdout).toBe(
    `Batch 1: 10 of 60 images, by dulo.\nTo learn what it buys, set a test sample aside: add --test-sample 2.\nWritten to ${table}\n`,
  );
  expect(selected.stderr).toContain('Training small models on subsets');

  const rows = readCsv(table);
  expect(Object.keys(rows[0]).slice(0, 3)).toEqual(['rank', 'path', 'gain']);
  const { picks } = json(['select', project, '--budget', '4', '--strategy', 'dulo']);
  expect(picks).toEqual(
    rows.slice(0, 4).map(({ rank, path, gain }) => ({
      rank: Number(rank),
      role: 'train',
      path,
      gain: expect.closeTo(Number(gain), 6),
      totalCost: null,
    })),
  );

  expect(json(['export', project, '--format', 'folder', '--out', order])).toEqual({
    batch: 1,
    images: 4,
    examples: 30,
    withheld: { images: 0, unjudged: 0 },
    costRange: null,
    folder: order,
    jobs: 1,
    repeats: false,
    cost: null,
    report: join(`${project}.labelpick`, 'reports/batch-1.html'),
  });
  expect(filesIn(join(order, 'images'))).toHaveLength(4);
  expect(json(['status', `${project}.labelpick`])).toMatchObject({
    items: 110,
    labeled: 50,
    pending: 4,
    classes: { bag: 4 },
    skipped: [],
  });
  expect(labelpick(['status', project]).stdout).toContain(`4 images by dulo, exported to ${order}`);
  expect(json(['cancel', project, '--batch', '1'])).toMatchObject({ pending: 0 });
});

test('a budget in money buys what it can, and with no labels the default strategy says what it does', async () => {
  const { project, pool } = await writeDataset(newFolder(), { pool: 30, labeled: 0 });
  const { stdout, stderr } = labelpick([
    'select',
    project,
    '--pool',
    pool,
    '--money',
    '$1',
    '--price',
    '0,07',
  ]);
  expect(stdout).toContain('14 of 30 images, by auto.\nIt costs 0.98, of 1.00.');
  expect(stderr).toContain('Warning: With fewer than 20 labels');
});

test('the demo selects from the bundled sample, with no download', () => {
  const table = join(newFolder(), 'demo.csv');
  expect(json(['demo', '--out', table], { LABELPICK_FEATURES: '' })).toMatchObject({
    images: 300,
    pool: 2000,
  });
  expect(readCsv(table)).toHaveLength(300);
});

test.each([
  [['select', 'P', '--pool', '.', '--budget', '0'], 'budget must be a whole number, 1 or more'],
  [['select', 'P', '--pool', '.', '--budget', '1,000'], 'digits alone'],
  [['select', 'P', '--pool', '.', '--budget', '5', '--strategy', 'best'], 'no strategy "best"'],
  [['add', 'P', '--pool', 'nowhere'], 'nowhere does not exist'],
  [['export', 'P', '--format', 'zip', '--out', 'x'], 'Allowed choices are folder'],
  [['select', 'P', '--pool', '.'], 'either in images or in money. Use --budget or --money.'],
  [['select', 'P', '--pool', '.', '--money', '5'], 'needs prices'],
  [['select', 'P', '--pool', '.', '--money', '1,000', '--price', '1'], 'decimals or thousands'],
  [['select', 'P', '--pool', '.', '--budget', '5', '--aim', 'high'], 'aim must be one of: classes, pool'],
  [['select', 'P', '--pool', '.', '--budget', '5', '--top-k', '2'], 'given to auto. Leave out --top-k.'],
  [['status', 'P'], 'There is no project'],
  [['P'], 'There is no project'],
  [['setup', 'tensorflow', '--prefix', 'P'], /has no libtensorflow|is not installed/],
])('%j fails with one line, and makes no project', (args, message) => {
  const project = join(newFolder(), 'p.labelpick');
  const { status, stdout, stderr } = labelpick(args.map((arg) => (arg === 'P' ? project : arg)));
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toMatch(message);
  expect(existsSync(project)).toBe(false);
});

test('a command starts without TensorFlow and sharp, which only its worker needs', () => {
  const { stderr } = labelpick(['--version'], { NODE_DEBUG: 'module' });
  const loaded = stderr.match(/(?<=load ").*node_modules.*?(?=")/g);
  expect(loaded).not.toBeNull();
  expect(loaded.filter((file) => /@tensorflow|sharp/.test(file))).toEqual([]);
});

test('doctor names the back end in use, and claims a GPU only when it is used', () => {
  expect(json(['doctor'], { LABELPICK_BACKEND: 'wasm' })).toMatchObject({
    backend: 'wasm',
    gpu: false,
    device: 'CPU · WebAssembly',
  });
  const native = { name: 'tensorflow', nativeProblem: null };
  expect(describeDevice({ ...native, gpu: true }, 'RTX 4090')).toMatchObject({
    device: 'CUDA · RTX 4090',
    advice: [],
  });
  expect(describeDevice({ ...native, gpu: false }, 'RTX 4090')).toMatchObject({
    device: 'CPU · TensorFlow',
    advice: [{ text: expect.stringContaining('RTX 4090 is not in use'), remedy: 'giveLibtensorflow' }],
  });
});

test.each([
  [
    'no Electron binary',
    { DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: '/nowhere' },
    "Electron's binary is not available",
  ],
  ...(process.platform === 'linux'
    ? [['no display', { DISPLAY: '', WAYLAND_DISPLAY: '' }, 'There is no display']]
    : []),
])('with %s, it says so and serves a browser', async (_name, env, message) => {
  const { address, stop } = await serving(['--no-sandbox'], env);
  const { status } = await fetch(address, { redirect: 'manual' });
  expect(await stop()).toContain(message);
  expect(status).toBe(303);
});
