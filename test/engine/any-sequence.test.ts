// Random sequences of an owner's steps, against a plain model. SEQUENCES, MOST_STEPS and SEED set a longer run.
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { seeded, shuffled } from '../../src/main/compute/random';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, newFolder, write } from '../support/files';
import { CLASSES, LabelModel } from '../support/label-model';
import { numberedImage, numberOf } from '../support/numbered-images';
import { swapNames } from '../support/owner';

const { api, engine } = startEngine();
const PICTURES = await Promise.all(range(32).map((number) => numberedImage(number)));
const { SEQUENCES = 16, SEED = 1, MOST_STEPS = 20 } = process.env;

/** Side by side, in shares of the image. */
const edgesOf = (place) => [place / 4, 0.25, (place + 1) / 4, 0.75];

/** A real project, the files that it is about, and the model of both. */
class World {
  model = new LabelModel();
  folder = newFolder();
  project = join(this.folder, 'p.labelpick');
  pool = join(this.folder, 'pool');
  /** The picture in each file of the pool. */
  files = new Map();
  unseen = range(PICTURES.length);
  /** Pictures whose files were deleted or overwritten. */
  gone = [];
  rows = [];
  deliveries = [];
  names = 0;

  constructor(hasBoxes) {
    this.hasBoxes = hasBoxes;
  }

  call = (route, input) => finish(api[route]({ project: this.project, ...input }));
  ask = (route) => api[route]({ project: this.project });
  scan = () =>
    this.call('add', { pool: this.pool, features: 'builtin', ...(this.hasBoxes && { task: 'boxes' }) });
  newName = () => `n${++this.names}`;

  anyLabel = (any, id) => ({ id, boxes: this.hasBoxes ? any([1, 1, 2, 3]) : 1 });

  /** Each row has an image's name, a class's name and a count of boxes. */
  tableOf = (heading, rows) =>
    this.hasBoxes
      ? [
          `${heading},label,xmin,ymin,xmax,ymax`,
          ...rows.flatMap(([image, name, boxes]) =>
            range(boxes).map((place) => [image, name, ...edgesOf(place)]),
          ),
        ].join('\n')
      : [`${heading},label`, ...rows.map((row) => row.slice(0, 2))].join('\n');

  draw(picture, name = `${this.newName()}.png`) {
    write(join(this.pool, name), PICTURES[picture]);
    this.files.set(name, picture);
  }

  /** The model's, for the pictures that are there. */
  labels = () => new Map([...this.files.values()].map((picture) => [picture, this.model.labelOf(picture)]));
  forSale = () => [...this.files.values()].filter((picture) => this.model.isForSale(picture));

  /** Previews a step, holds the preview to what the model does, and accepts it. */
  async change(route, input, inModel) {
    const [before, marks] = [this.labels(), await this.ask('marks')];
    const answer = await this.call(route, { ...input, dryRun: true });
    const { token, labeled, changed } = answer.reviews?.[0] ?? answer;
    expect(await this.ask('marks')).toEqual(marks);
    inModel();
    const differences = [...this.labels()].filter(([picture, label]) => label !== before.get(picture));
    expect(labeled).toBe(differences.filter(([picture]) => !before.get(picture)).length);
    const shown = changed.flatMap(({ id, from, to }) =>
      this.pictures.has(id) ? `${this.pictures.get(id)} ${from} ${to ?? undefined}` : [],
    );
    const due = differences.flatMap(([picture, to]) =>
      before.get(picture) ? `${picture} ${before.get(picture)} ${to}` : [],
    );
    expect(shown.sort()).toEqual(due.sort());
    await this.call(route, { ...input, expect: token, accepted: [token] });
  }

  async check() {
    const [images, marks] = [await imagesIn(api, this.project), await this.ask('marks')];
    this.pictures = new Map(images.map(({ id, path }) => [id, this.files.get(path)]));
    this.ids = new Map([...this.pictures].map(([id, picture]) => [picture, id]));
    const labels = new Map(marks.labels);
    expect(new Map([...this.ids].map(([picture, id]) => [picture, labels.get(id)]))).toEqual(this.labels());
    expect((await this.ask('status')).pool).toBe(this.forSale().length);
    const accounts = this.model.batches.map((batch) => this.model.accountOf(batch));
    expect((await this.ask('ledger')).batches.toReversed()).toMatchObject(accounts);
  }
}

/** Each is given the world, and `any`, which draws from a list. One that cannot be taken now does nothing. */
const STEPS = {
  async add(world, any) {
    const picture = any([...world.unseen.slice(0, 1), ...world.gone]);
    if (picture === undefined) return;
    world.unseen = world.unseen.filter((other) => other !== picture);
    world.gone = world.gone.filter((other) => other !== picture);
    world.draw(picture);
    await world.scan();
  },

  async replace(world, any) {
    const [name, picture] = any([...world.files]);
    if (world.unseen.length === 0) return;
    world.gone.push(picture);
    world.draw(world.unseen.shift(), name);
    await world.scan();
  },

  async swap(world, any) {
    const [[one, its], [other, others]] = [any([...world.files]), any([...world.files])];
    if (one === other) return;
    swapNames(join(world.pool, one), join(world.pool, other));
    world.files.set(one, others).set(other, its);
    await world.scan();
  },

  async move(world) {
    const from = world.pool;
    renameSync(from, (world.pool = join(world.folder, world.newName())));
    await world.scan();
  },

  async label({ model, ids, files, hasBoxes, anyLabel }, any, change) {
    const [picture, name] = [any([...files.values()]), model.nameOf(any(range(CLASSES.length)))];
    const label = anyLabel(any, model.classNamed(name));
    const objects = range(label.boxes).map((place) => ({
      class: name,
      box: { x: place / 4, y: 0.25, width: 0.25, height: 0.5 },
    }));
    await change(
      'label',
      { ids: [ids.get(picture)], ...(hasBoxes ? { label: { tags: [], objects } } : { class: name }) },
      () => model.acts.push({ kind: 'edit', says: { [picture]: label } }),
    );
  },

  async takeOff({ model, ids, labels }, any, change) {
    const [picture] = any([...labels()].filter(([, label]) => label)) ?? [];
    if (picture === undefined) return;
    const act = { kind: 'edit', says: { [picture]: null } };
    await change('clearLabels', { ids: [ids.get(picture)] }, () => model.acts.push(act));
  },

  /** The table gets a row. Its others keep the names that their files once had. */
  async table({ model, files, rows, folder, anyLabel, tableOf }, any, change) {
    const isNew = ([name, picture]) => !rows.some((row) => row.name === name || row.picture === picture);
    const [name, picture] = any([...files].filter(isNew)) ?? [];
    if (name === undefined) return;
    const spelled = model.nameOf(any(range(CLASSES.length)));
    const label = anyLabel(any, model.classNamed(spelled));
    rows.push({ name, picture, cells: [name, spelled, label.boxes] });
    const table = tableOf(
      'path',
      rows.map(({ cells }) => cells),
    );
    const act = { kind: 'table', says: { [picture]: label } };
    await change('add', { labels: write(join(folder, 'labels.csv'), table) }, () => model.acts.push(act));
  },

  async rename({ model, newName }, any, change) {
    const classes = range(CLASSES.length);
    const [from, other] = [model.nameOf(any(classes)), model.nameOf(any(classes))];
    const to = other === from ? newName() : other;
    const renames = classes.filter((id) => model.nameOf(id) === from);
    await change('renameClass', { from, to }, () => model.acts.push({ kind: 'edit', renames, to }));
  },

  async undo({ model }, _, change) {
    if (model.acts.some(({ kind }) => kind === 'edit')) await change('undo', {}, () => model.undo('edit'));
  },

  async select(world, any) {
    const own = [...world.files.values()].filter((picture) => world.model.ownLabelOf(picture));
    const [bought, checks] = [any([1, 2, 3, 4]), own.length > 0 ? any([0, 1]) : 0];
    if (world.forSale().length < bought) return;
    const price = any([0.25, 0.5, 2]);
    const perBox = world.hasBoxes ? any([0.25, 1]) : undefined;
    const pricing = { kind: perBox ? 'boxes' : 'flat', price: String(price), perBox: perBox?.toString() };
    const request = { strategy: 'random', budget: bought + checks, checks, pricing, seed: any(range(9)) };
    world.draft = { ...(await world.call('select', request)), price, perBox };
  },

  async export(world, any) {
    const out = join(world.folder, world.newName());
    if (world.draft && (await world.ask('draft')).stale) {
      await expect(world.call('export', { format: 'folder', out })).rejects.toThrow('Select again');
      world.draft = undefined;
    }
    if (!world.draft) await STEPS.select(world, any);
    if (!world.draft) return;
    const { id, price, perBox, cost, picks } = world.draft;
    world.draft = undefined;
    await world.call('export', { format: 'folder', out, examples: 0 });
    const keys = new Map();
    for (const file of filesIn(join(out, 'images')))
      keys.set(await numberOf(join(out, 'images', file)), /k\w+/.exec(file)[0]);
    const checks = picks.flatMap((pick) => (pick.role === 'check' ? world.pictures.get(pick.id) : []));
    const bought = [...keys.keys()].filter((picture) => !checks.includes(picture));
    expect(world.forSale()).toEqual(expect.arrayContaining(bought));
    const { model } = world;
    const offered = range(CLASSES.length).map((each) => [
      model.nameOf(each),
      model.classNamed(model.nameOf(each)),
    ]);
    const truths = Object.fromEntries(checks.map((picture) => [picture, model.ownLabelOf(picture)]));
    model.batches.push({ id, price, perBox, quoted: cost, keys, bought, checks, truths, offered });
  },

  async cancel({ model, call }, any) {
    const batch = any(model.batches.filter(({ isCancelled }) => !isCancelled));
    if (!batch) return;
    await call('cancelBatch', { batch: batch.id });
    batch.isCancelled = true;
  },

  async receive(world, any, change) {
    if (world.model.batches.length === 0) await STEPS.export(world, any);
    const batch = any(world.model.batches);
    if (!batch) return;
    const answers = [...batch.keys].slice(any([0, ...range(batch.keys.size)])).map(([picture, key]) => {
      const [name, id] = any(batch.offered);
      return { picture, key, name, label: world.anyLabel(any, id) };
    });
    const content = world.tableOf(
      'key',
      answers.map(({ key, name, label }) => [key, name, label.boxes]),
    );
    const file = write(join(world.folder, `${world.newName()}.csv`), content);
    const says = Object.fromEntries(answers.map(({ picture, label }) => [picture, label]));
    world.deliveries.push({ file, content, batch, says });
    await STEPS.receiveAgain(world, any, change, world.deliveries.at(-1));
  },

  /** Two annotators, one of whom is spelled in two ways, and files with no name. */
  async receiveAgain({ model, deliveries, call }, any, change, delivery = any(deliveries)) {
    if (!delivery) return;
    const annotator = any([undefined, undefined, 'A', 'a', 'B', 'B']);
    const request = { file: delivery.file, annotator, correct: !annotator && any([true, false]) };
    const act = model.actFor(delivery, annotator?.toUpperCase() ?? '', request.correct);
    const pictures = Object.keys(delivery.says).map(Number);
    if (act?.isAmbiguous) await expect(call('receive', request)).rejects.toThrow('whose correction');
    else if (act && !annotator && !request.correct && model.wouldOverturn(act, pictures))
      await expect(call('receive', request)).rejects.toThrow('names no annotator');
    else await change('receive', request, () => act && model.acts.push(act));
  },

  async withdraw({ model, ids }, any, change) {
    const votes = [...ids.keys()].flatMap((picture) =>
      model.answersTo(picture).map(({ authors }) => [picture, authors[picture]]),
    );
    if (votes.length === 0) return;
    const [picture, author] = any(votes);
    const act = { kind: 'edit', withdraws: { [picture]: author } };
    await change('withdrawVotes', { ids: [ids.get(picture)], author }, () => model.acts.push(act));
  },

  async undoDelivery({ model }, _, change) {
    if (model.acts.some(({ kind }) => kind === 'delivery'))
      await change('undoDelivery', {}, () => model.undo('delivery'));
  },

  /** From its files alone, as on another machine. */
  async reopen(world) {
    const from = world.project;
    engine.open(from).close();
    cpSync(from, (world.project = join(world.folder, `${world.newName()}.labelpick`)), { recursive: true });
  },
};

async function follow(hasBoxes, steps) {
  const world = new World(hasBoxes);
  for (const picture of world.unseen.splice(0, 7)) world.draw(picture);
  await world.scan();
  // A package offers them all from the start. These edits are never undone, as the model does not know of them.
  for (const name of CLASSES) await world.call('describeClass', { name });
  try {
    await world.check();
    for (const [step, seed] of steps) {
      const random = seeded(seed, step);
      await STEPS[step](world, (list) => shuffled(list, random)[0], world.change.bind(world));
      await world.check();
    }
  } finally {
    engine.open(world.project).close();
    rmSync(world.folder, { recursive: true });
  }
}

test(
  'no sequence of steps changes a label unseen, buys an image twice, or misstates the money',
  { timeout: 0 },
  async () => {
    const step = fc.constantFrom(
      ...Object.keys(STEPS),
      ...['export', 'export', 'label', 'undo', 'receiveAgain', 'receiveAgain', 'receiveAgain'],
      ...Array(12).fill('receive'),
    );
    const steps = fc.array(fc.tuple(step, fc.nat(999)), {
      minLength: 4,
      maxLength: Number(MOST_STEPS),
      size: 'max',
    });
    await fc.assert(fc.asyncProperty(fc.boolean(), steps, follow), {
      numRuns: Number(SEQUENCES),
      seed: Number(SEED),
    });
  },
);
