// How the cost of each command grows with the boxes in an image, and with the batches that went before.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { max, median, range } from 'd3-array';
import sharp from 'sharp';
import { finish } from '../../src/main/api/contract';
import { seeded } from '../../src/main/compute/random';
import { toSharp } from '../../src/main/images/pixels';
import { fashion, filesIn, write, writeDataset } from '../../test/support/files';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';
import { costOfCommand, secondsToCancel, type Cost } from '../support/processes';
import { report } from './report';

const [IMAGES, COPIES, SIDE] = [100, 10, 512];
const BOXES = { few: 100, many: 1000 };
const BATCH = { size: 10, early: 2, late: 50, tries: 3 };
/** The sample knows the classes of its first images. */
const LABELS = { atFirst: 60, known: 600 };
/** As shares of a command's time. */
const CANCELLED_AT = [0.3, 0.55, 0.8];

type Measured = Cost & { toCancel?: number };

export async function timeCrowds(): Promise<void> {
  const [few, many] = [await costsWithBoxes(BOXES.few), await costsWithBoxes(BOXES.many)];
  many.forEach(([step, cost], place) =>
    compare(`${step}, ${BOXES.many} boxes against ${BOXES.few}`, cost, few[place][1]),
  );
}

export async function timeBatches(): Promise<void> {
  for (const comesBack of [false, true]) {
    const [early, late] = await costsOfExports(comesBack);
    compare(
      `export, batch ${BATCH.late} against ${BATCH.early}, with ${comesBack ? '' : 'no '}labels back`,
      late,
      early,
    );
  }
}

function compare(what: string, cost: Measured, base: Cost): void {
  const cpu = `CPU ${cost.cpuSeconds.toFixed(1)} s against ${base.cpuSeconds.toFixed(1)} s`;
  const ratios = `${(cost.cpuSeconds / base.cpuSeconds).toFixed(2)} times (wall ${(cost.seconds / base.seconds).toFixed(2)})`;
  report(what, cost.seconds, `${cpu}, ${ratios}; Ctrl+C ${cost.toCancel?.toFixed(2) ?? '–'} s`);
}

/** Lends the arguments of the same command for a new copy of `original`. */
async function onCopy<Result>(
  original: string,
  [command, , ...flags]: string[],
  use: (args: string[]) => Promise<Result>,
): Promise<Result> {
  const [copy, out] = [`${original}-copy.labelpick`, `${original}-out`];
  cpSync(original, copy, { recursive: true });
  const result = await use([
    command,
    copy,
    ...flags.map((flag, place) => (flags[place - 1] === '--out' ? out : flag)),
  ]);
  for (const folder of [copy, out]) rmSync(folder, { recursive: true, force: true });
  return result;
}

async function slowestCancel(
  original: string,
  args: string[],
  { seconds }: Cost,
): Promise<number | undefined> {
  const waits: (number | undefined)[] = [];
  for (const share of CANCELLED_AT)
    waits.push(await onCopy(original, args, (own) => secondsToCancel(own, share * seconds)));
  return max(waits, (wait) => wait);
}

/**
 * The owner has labeled some images, a few of them twice as copies. Two annotators answer for as many more, with a test
 * sample and checks, and a detector has seen those.
 */
async function costsWithBoxes(boxes: number): Promise<[step: string, cost: Measured][]> {
  const folder = scratchFolder();
  const at = (name: string): string => join(folder, name);
  const [project, garments] = [at('p.labelpick'), await fashion()];
  const names = range(2 * IMAGES + 20).map((image) => `${image}.png`);
  const copies = names.slice(0, COPIES).map((name) => `copy-${name}`);
  for (const [image, name] of names.entries()) {
    const { data, ...raw } = garments[image].pixels;
    const png = await sharp(data, { raw }).resize(SIDE, SIDE).png().toBuffer();
    for (const own of [name, ...copies.slice(image, image + 1)]) write(at(`pool/${own}`), png);
  }
  const labels = write(at('labels.json'), cocoOf([...names.slice(0, IMAGES), ...copies], boxes, 'owner'));
  const predictions = write(at('predictions.json'), cocoOf(names.slice(IMAGES), boxes, 'detector'));
  await withEngine((api) => api.create({ project }));

  const costs: [string, Measured][] = [];
  async function step(name: string, command: string, ...flags: string[]): Promise<void> {
    const [args, before] = [[command, project, ...flags], at('before')];
    rmSync(before, { recursive: true, force: true });
    cpSync(project, before, { recursive: true });
    const cost = await costOfCommand(args);
    costs.push([
      name,
      boxes === BOXES.many ? { ...cost, toCancel: await slowestCancel(before, args, cost) } : cost,
    ]);
  }
  await step('add', 'add', '--pool', at('pool'), '--labels', labels, '--features', 'builtin');
  await step('status', 'status');
  await step('add predictions', 'add', '--predictions', predictions);
  await step('select', 'select', '--budget', String(IMAGES), '--test-sample', '50', '--checks', '10');
  await step('export a batch', 'export', '--format', 'cvat', '--prelabels', '--out', at('order'));
  for (const annotator of ['first', 'second']) {
    const file = write(at(`${annotator}.json`), cocoOf(filesIn(at('order/images')), boxes, annotator));
    await step(`receive the ${annotator} answers`, 'receive', file, '--annotator', annotator);
  }
  await step('evaluate', 'evaluate');
  await step('export a dataset', 'export', '--format', 'coco', '--out', at('dataset'));
  return costs;
}

/** Boxes on a grid, as cells under a microscope are. Each author's are a little off. */
function cocoOf(names: string[], boxes: number, author: string): string {
  const [random, columns] = [seeded(0, author), Math.ceil(Math.sqrt(boxes))];
  const cell = SIDE / columns;
  const start = (place: number): number => cell * (place + 0.1 * random());
  return JSON.stringify({
    images: names.map((file_name, id) => ({ id, file_name, width: SIDE, height: SIDE })),
    categories: ['cell', 'nucleus'].map((name, id) => ({ id, name })),
    annotations: range(names.length * boxes).map((id) => ({
      id,
      image_id: Math.floor(id / boxes),
      category_id: id % 2,
      bbox: [
        start((id % boxes) % columns),
        start(Math.floor((id % boxes) / columns)),
        0.8 * cell,
        0.8 * cell,
      ],
      ...(author === 'detector' && { score: 0.5 + random() / 2 }),
    })),
  });
}

async function costsOfExports(comesBack: boolean): Promise<Measured[]> {
  const { folder, project, pool, labels } = await writeDataset(scratchFolder(), {
    pool: 0,
    labeled: LABELS.atFirst,
  });
  const [garments, costs] = [await fashion(), [] as Measured[]];
  for (const image of range(LABELS.atFirst, LABELS.known))
    write(join(pool, `${image}.png`), await toSharp(garments[image].pixels).png().toBuffer());
  await costOfCommand(['add', project, '--pool', pool, '--labels', labels, '--features', 'builtin']);
  for (const batches of [range(1, BATCH.early), range(BATCH.early, BATCH.late)]) {
    // The engine closes before the project is copied, which would drop its locks.
    await withEngine(async (api) => {
      const select = () => finish(api.select({ project, budget: BATCH.size, strategy: 'random' }));
      for (const batch of batches) {
        const { picks } = await select();
        await finish(api.export({ project, format: 'folder', out: join(folder, `order-${batch}`) }));
        const rows = picks.slice(0, BATCH.size).map(({ path }) => `${path},${garments[parseInt(path)].name}`);
        const file = write(join(folder, `answers-${batch}.csv`), ['path,label', ...rows].join('\n'));
        if (comesBack) await finish(api.receive({ project, file }));
      }
      await select();
    });
    costs.push(await costOfExport(project));
  }
  return costs;
}

/** The median of a few tries. */
async function costOfExport(project: string): Promise<Measured> {
  const [args, tries] = [['export', project, '--format', 'folder', '--out', 'order'], [] as Cost[]];
  while (tries.length < BATCH.tries) tries.push(await onCopy(project, args, costOfCommand));
  const cost = {
    seconds: median(tries, ({ seconds }) => seconds) ?? NaN,
    cpuSeconds: median(tries, ({ cpuSeconds }) => cpuSeconds) ?? NaN,
  };
  return { ...cost, toCancel: await slowestCancel(project, args, cost) };
}
