import { createWork } from '../../src/main/common/work';
import { zeros, type Matrix } from '../../src/main/compute/matrix';
import { chooseDinov2 } from '../../src/main/features/choice';
import { findStrategy, optionsFor } from '../../src/main/selection/registry';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import type { Selection } from '../../src/main/selection/strategy';
import type { StrategyOptions } from '../../src/main/domain/selection';
import { takePicks } from '../../src/main/selection/take-picks';
import { DEFAULT_BLOCK_SIZE } from '../../src/main/api/contract';
import { DATASETS, type Dataset, type DatasetName, type Example } from './datasets';
import { describerFor, type Describer } from './describe';
import { drawSets, type ScenarioName, type Sets } from './scenarios';

export interface Setting {
  dataset: DatasetName;
  scenario: ScenarioName;
  seed: number;
  /** Instead of the data set's number of labels. */
  labeled?: number;
}

export interface Method {
  /** A strategy, or `optimal`. */
  strategy: string;
  options?: StrategyOptions;
  blockSize?: number;
  /** Another draw of the strategy's randomness in the same setting. */
  repeat?: number;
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
    private readonly memory: Map<string, Promise<unknown>>,
  ) {
    // Where classes are too small to fill the pool, the budgets shrink with it.
    this.budgets = dataset.budgets.map((budget) => Math.round((budget * sets.pool.length) / dataset.pool));
  }

  /** The trials that one source makes share their data, features and what strategies have learned. */
  static async source(name: DatasetName): Promise<(setting: Setting) => Trial> {
    const usual: Dataset = DATASETS[name];
    const data = usual.load();
    const describer = await describerFor(data.train, usual.pretrained ? chooseDinov2() : undefined);
    const memory = new Map<string, Promise<unknown>>();
    return (setting) => {
      const dataset: Dataset = { ...usual, ...(setting.labeled && { labeled: setting.labeled }) };
      return new Trial(
        setting,
        dataset,
        drawSets(dataset, data, setting.scenario, setting.seed),
        describer,
        memory,
      );
    };
  }

  features(examples: Example[]): Promise<Matrix> {
    const matrix = this.matrices.get(examples) ?? this.describer.features(examples);
    this.matrices.set(examples, matrix);
    return matrix;
  }

  /** For each budget, rows of the pool; for `optimal`, of the ideal pool. */
  async batches(method: Method): Promise<number[][]> {
    const { budgets } = this;
    if (method.strategy === 'optimal') return budgets.map((budget) => [...Array(budget).keys()]);
    const entry = findStrategy(method.strategy);
    const pick = async (budget: number): Promise<number[]> => {
      const selection = this.selection(method, budget);
      return (await takePicks(await (await entry.load()).prepare(selection), selection)).map(
        ({ index }) => index,
      );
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
    const names = [...new Set(labeled.map(({ label }) => label))];
    const remember = <Result>(key: unknown[], compute: () => Promise<Result>): Promise<Result> => {
      const whole = JSON.stringify([labeled.map(({ id }) => id), seed, key]);
      const result = (this.memory.get(whole) as Promise<Result> | undefined) ?? compute();
      this.memory.set(whole, result);
      return result;
    };
    return {
      pool: { size: pool.length, features: () => this.features(pool) },
      labeled: {
        classes: Int32Array.from(labeled, ({ label }) => names.indexOf(label)),
        classCount: names.length,
        features: () => this.features(labeled),
        remember,
      },
      pending: { size: 0, features: () => Promise.resolve(zeros(0, 0)) },
      images: images && {
        shape: images.shape,
        poolPixels: () => images.pixels(pool),
        labeledPixels: () => images.pixels(labeled),
        damaged: (rows, as) =>
          images.damaged(
            rows.map((row) => labeled[row]),
            as,
            seed,
          ),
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
