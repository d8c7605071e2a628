import { DEFAULT_BLOCK_SIZE } from '../../src/main/api/contract';
import { once } from '../../src/main/common/control/once';
import { createWork } from '../../src/main/common/control/work';
import { zeros, type Matrix } from '../../src/main/compute/matrix';
import type { StrategyOptions } from '../../src/main/domain/batches/selection';
import { chooseDinov2 } from '../../src/main/features/choice';
import { weigh } from '../../src/main/learning/heads/layer-weights';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import { findStrategy, optionsFor } from '../../src/main/selection/registry';
import type { Learner, Selection } from '../../src/main/selection/strategy';
import { takePicks } from '../../src/main/selection/take-picks';
import { TASKS } from '../../src/tasks';
import { targetsOf } from '../../src/tasks/training-labels';
import { ABLATIONS, type Step } from './ablations';
import { DATASETS, type Dataset, type DatasetName } from './datasets';
import { describerFor, type Describer } from './describe';
import { labelOf, type Example } from './example';
import { drawSets, type ScenarioName, type Sets } from './scenarios';

export interface Setting {
  dataset: DatasetName;
  scenario: ScenarioName;
  seed: number;
  /** Instead of the data set's sizes. */
  labeled?: number;
  pool?: number;
}

export interface Method {
  strategy: string;
  options?: StrategyOptions;
  blockSize?: number;
  /** Another draw of the strategy's randomness in the same setting. */
  repeat?: number;
  /** A step of `auto` to leave out. */
  without?: Step;
  /** Instead of the data set's. None is larger than the pool. */
  budgets?: number[];
}

/** A labeled set, a pool and a test set, as the product's strategies take them. */
export class Trial {
  readonly budgets: number[];
  private readonly matrices = new Map<Example[], Promise<Matrix>>();

  private constructor(
    readonly setting: Setting,
    readonly dataset: Dataset,
    readonly sets: Sets,
    readonly describer: Describer,
    readonly learner: Learner,
    private readonly memory: Map<string, Promise<unknown>>,
  ) {
    // Where classes are too small to fill the pool, the budgets shrink with it.
    const share = dataset.pretrained ? 1 : sets.pool.length / dataset.pool;
    this.budgets = dataset.budgets.map((budget) => Math.round(budget * share));
  }

  /** The trials that one source makes share their data, features and what strategies have learned. */
  static async source(name: DatasetName): Promise<(setting: Setting) => Trial> {
    const usual: Dataset = DATASETS[name];
    const data = usual.load();
    const describer = await describerFor(data.train, usual.pretrained ? chooseDinov2() : undefined);
    const learner = await TASKS[usual.task ?? 'classes'].learner();
    const memory = new Map<string, Promise<unknown>>();
    return (setting) => {
      const { labeled = usual.labeled, pool = usual.pool } = setting;
      const dataset: Dataset = { ...usual, labeled, pool };
      return new Trial(
        setting,
        dataset,
        drawSets(dataset, data, setting.scenario, setting.seed),
        describer,
        learner,
        memory,
      );
    };
  }

  /** Those that an outside model judges by. */
  features(examples: Example[]): Promise<Matrix> {
    const matrix = this.matrices.get(examples) ?? this.describer.features(examples);
    this.matrices.set(examples, matrix);
    return matrix;
  }

  /** For each budget, rows of the pool. */
  async batches(method: Method): Promise<number[][]> {
    const budgets = (method.budgets ?? this.budgets).map((budget) => Math.min(budget, this.sets.pool.length));
    const entry = findStrategy(method.strategy);
    const pick = async (budget: number): Promise<number[]> => {
      const selection = this.selection(method, budget);
      const order = method.without ? ABLATIONS[method.without](selection) : (await entry.load())(selection);
      return (await takePicks(await order, selection)).map(({ index }) => index);
    };
    if (entry.isNested(optionsFor(entry, method.options))) {
      const ranking = await pick(Math.max(...budgets));
      return budgets.map((budget) => ranking.slice(0, budget));
    }
    const batches: number[][] = [];
    for (const budget of budgets) batches.push(await pick(budget));
    return batches;
  }

  selection(
    { strategy, options, blockSize = DEFAULT_BLOCK_SIZE, repeat = 0 }: Method,
    budget: number,
  ): Selection {
    const { labeled, pool } = this.sets;
    const { images } = this.describer;
    const seed = this.setting.seed + 1000 * repeat;
    const { names, targets } = targetsOf(labeled.map(labelOf));
    const remember = <Result>(key: unknown[], compute: () => Promise<Result>): Promise<Result> => {
      const whole = JSON.stringify([labeled.map(({ id }) => id), seed, key]);
      const result = (this.memory.get(whole) as Promise<Result> | undefined) ?? compute();
      this.memory.set(whole, result);
      return result;
    };
    const weighed = once(() => remember(['weighed'], () => this.describer.weighedBy(labeled)));
    const rowsOf = (examples: Example[]) => once(async () => (await weighed()).features(examples));
    return {
      learner: this.learner,
      pool: { size: pool.length, features: rowsOf(pool) },
      labeled: {
        targets,
        classCount: names.length,
        names,
        features: rowsOf(labeled),
        remember,
      },
      pending: { size: 0, features: () => Promise.resolve(zeros(0, 0)) },
      flags:
        images &&
        (async () => {
          const all = await images.flags([...pool, ...labeled]);
          return { pool: all.subarray(0, pool.length), labeled: all.subarray(pool.length) };
        }),
      images: images && {
        shape: images.shape,
        poolPixels: () => images.pixels(pool),
        labeledPixels: () => images.pixels(labeled),
        async damaged(rows, as) {
          const copies = await images.damaged(
            rows.map((row) => labeled[row]),
            as,
            seed,
          );
          return as === 'features' ? weigh(copies, (await weighed()).weighing) : copies;
        },
      },
      costs: EQUAL_COSTS,
      budget: { items: budget },
      options: optionsFor(findStrategy(strategy), options),
      blockSize,
      seed,
      work: createWork(),
      note: () => {},
    };
  }
}
