// The detector or the segmenter that a project's labels give. Nothing is read or trained until it is asked for.
import { range } from 'd3-array';
import { taskOf } from '../../../../tasks';
import type { Task } from '../../../../tasks/task';
import { trainingLabels } from '../../../../tasks/training-labels';
import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { UserError } from '../../../common/messages/errors';
import { count } from '../../../common/messages/words';
import { startBackend } from '../../../compute/backend/start';
import { zeros } from '../../../compute/matrix';
import { patchCount, TOKEN_WIDTH, type PatchGrid } from '../../../compute/patch-tokens';
import { integerBelow, sampleOf, seeded } from '../../../compute/random';
import type { Item } from '../../../domain/items/item';
import { FEWEST_WITH_OBJECTS, TOO_FEW_OBJECTS } from '../../../domain/results/evaluation';
import { thinByClass } from '../../../learning/examples/split';
import { CellReader, fitProjection, type Cells, type Projection } from '../../../learning/patches/cells';
import { chooseGrid } from '../../../learning/patches/choose-grid';
import { outputsOf, type Network } from '../../../learning/patches/network';
import { fitNetwork, type Found, type ObjectHead } from '../../../learning/patches/object-head';
import { tokenSource, type TokenSource } from '../../../sources/features/patch-tokens';
import { hashOf } from '../../../store/label-values';
import type { LabeledItem } from '../../../store/labels';
import type { Project } from '../../../store/project';
import { modelTermsOf, requireModelTerms } from '../../results/metric';

/** Part of the cache's keys. Raise it when the same labels would give another model. */
const VERSION = 1;
/** The labeled images' cells are held in memory, at a third of a kilobyte each. */
const MOST_CELLS = 3e6;
const PROJECTION_SAMPLE = { images: 60, tokens: 4000 };
/** A head serves for quick guesses until the labels have grown by this much. */
const STALE_AFTER = 1.2;

export interface Trained {
  projection: Projection;
  network: Network;
}

export class ObjectModel {
  /** For the cache: it changes whenever the model does. */
  readonly key: string;
  private readonly tokens: TokenSource;

  private constructor(
    readonly project: Project,
    readonly task: Task,
    readonly head: ObjectHead,
    readonly grid: PatchGrid,
    /** Those that it learns from. A row is a place here. */
    readonly items: LabeledItem[],
    private readonly work: Work,
    backend: string,
  ) {
    this.tokens = tokenSource(project.cache, grid, work);
    const labels = items.map(({ hash, label }) => hash + hashOf(label));
    this.key = keyOf(VERSION, task.name, backend, grid, labels);
  }

  /** Null with too few labels, or if the project has no such model. */
  static async of(project: Project, work: Work): Promise<ObjectModel | null> {
    const task = taskOf(project.db);
    const { objects } = task;
    if (!objects || !modelTermsOf(project.db)) return null;
    const { items, targets } = trainingLabels(project.db, objects.learnedShape);
    if (targets.filter(({ length }) => length > 0).length < FEWEST_WITH_OBJECTS) return null;
    work.stage('Starting');
    const [backend, headFor] = [await startBackend(), await objects.headFor()];
    const grid = chooseGrid(
      items.map((item) => ({ ...item, needs: item.label.objects.map(objects.sideToSee) })),
    );
    const rows = thinByClass(targets, Math.floor(MOST_CELLS / patchCount(grid)), seeded(0, 'labels held'));
    const held = rows.toSorted((a, b) => a - b).map((row) => items[row]);
    const head = headFor(held.map(({ label }) => label));
    return new ObjectModel(project, task, head, grid, held, work, backend.name);
  }

  /** For what cannot do without. `what` starts a sentence. */
  static async require(project: Project, what: string, work: Work): Promise<ObjectModel> {
    requireModelTerms(project.db, what);
    const model = await ObjectModel.of(project, work);
    if (!model) throw new UserError(TOO_FEW_OBJECTS);
    return model;
  }

  /** On all its labels. */
  async trained(): Promise<Trained> {
    const { project, key, items, grid, head } = this;
    const { value } = await project.cache.rememberLatest('object model', key, async () => ({
      value: await this.fit(range(items.length)),
      kind: keyOf(VERSION, this.task.name, grid, head.names),
      labels: items.length,
    }));
    return value;
  }

  /** The same, or an earlier one that is nearly as good. */
  async trainedLately(): Promise<Trained> {
    const { project, items, grid, head, task } = this;
    const last = project.cache.latest<{ value: Trained; kind: string; labels: number }>(
      'object model',
    )?.value;
    const serves =
      last?.kind === keyOf(VERSION, task.name, grid, head.names) &&
      items.length >= last.labels &&
      items.length < STALE_AFTER * last.labels;
    return serves ? last.value : this.trained();
  }

  async fit(rows: number[]): Promise<Trained> {
    const [reader, cells] = [await this.reader(), await this.cells()];
    const examples = rows.map((row) => ({ cells: cells[row], label: this.items[row].label }));
    const begin = (steps: number) => this.work.stage(`Training on ${count(rows.length, 'image')}`, steps);
    const network = await fitNetwork(this.head, examples, reader, seeded(0, 'object head'), begin);
    return { projection: reader.projection, network };
  }

  /** In some of its own images, by what `fit` gave. */
  async findInRows({ network }: Trained, rows: number[]): Promise<Found[]> {
    const [reader, cells, found] = [await this.reader(), await this.cells(), [] as Found[]];
    const advance = this.work.stage('Trying the model', rows.length);
    for (const row of rows) {
      found.push(this.head.decode(await outputsOf(network, reader, cells[row]), this.grid));
      await advance();
    }
    return found;
  }

  /** With each item's place. They come in no order. */
  async *findEach({ network, projection }: Trained, items: Item[]): AsyncGenerator<[number, Found]> {
    const reader = new CellReader(this.grid, projection);
    for await (const [place, tokens] of this.tokens(items, 'Looking for objects'))
      yield [
        place,
        this.head.decode(await outputsOf(network, reader, await reader.cellsOf(tokens)), this.grid),
      ];
  }

  async find(trained: Trained, items: Item[]): Promise<Found[]> {
    const found = Array<Found>(items.length);
    for await (const [place, own] of this.findEach(trained, items)) found[place] = own;
    return found;
  }

  private readonly reader = once(async (): Promise<CellReader> => {
    const random = seeded(0, 'projection');
    const some = sampleOf(this.items.length, PROJECTION_SAMPLE.images, random).map((row) => this.items[row]);
    const key = keyOf(
      VERSION,
      this.grid,
      some.map(({ hash }) => hash),
    );
    const projection = await this.project.cache.rememberLatest('token projection', key, async () => {
      const each = Math.floor(PROJECTION_SAMPLE.tokens / some.length);
      const sample = zeros(each * some.length, TOKEN_WIDTH);
      const starts = range(sample.rows).map(() => integerBelow(patchCount(this.grid), random) * TOKEN_WIDTH);
      for await (const [place, tokens] of this.tokens(some, 'Reading the first labeled images', {
        areLabeled: true,
      }))
        for (const row of range(place * each, (place + 1) * each))
          sample.data.set(tokens.subarray(starts[row], starts[row] + TOKEN_WIDTH), row * TOKEN_WIDTH);
      this.work.stage('Summarising their patches');
      return fitProjection(sample, random);
    });
    return new CellReader(this.grid, projection);
  });

  private readonly cells = once(async (): Promise<Cells[]> => {
    const [reader, cells] = [await this.reader(), Array<Cells>(this.items.length)];
    for await (const [row, tokens] of this.tokens(this.items, 'Reading the labeled images', {
      areLabeled: true,
    }))
      cells[row] = await reader.cellsOf(tokens);
    return cells;
  });
}
