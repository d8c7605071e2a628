// The one way in which a detector or a segmenter is scored, so that every screen gives the same figure.
import { groups, range } from 'd3-array';
import type { ScoredImage } from '../../../analysis/results/object-scores';
import { keyOf } from '../../../common/digest';
import { seeded, shuffled } from '../../../compute/random';
import type { Found } from '../../../learning/patches/object-head';
import { burstNumbering } from '../../../store/bursts';
import { heldOutItems } from '../../../store/held-out';
import { hashOf } from '../../../store/label-values';
import type { LabeledItem } from '../../../store/labels';
import { testImages } from '../../results/worker/project-model';
import type { ObjectModel } from './object-model';

export const FOLDS = 4;
/** Each fold takes a model of its own, so no more are scored than give this many images. */
const ENOUGH_SCORED = 200;

export interface Tried extends ScoredImage {
  item: LabeledItem;
  found: Found;
}

export class ObjectExam {
  readonly test: LabeledItem[];
  /** It changes whenever a result could. */
  readonly key: string;
  /** The model's rows. A burst is left out whole, unless there are too few of those to do so. */
  readonly folds: number[][];
  private readonly groupOf: (item: LabeledItem) => string | number;

  constructor(private readonly model: ObjectModel) {
    const [{ db }, { items }] = [model.project, model];
    const [heldOut, burstOf] = [heldOutItems(db), burstNumbering(db)];
    this.groupOf = ({ id }) => heldOut.get(id) ?? burstOf(id);
    this.test = testImages(db);
    const bursts = groups(range(items.length), (row) => burstOf(items[row].id)).map(([, rows]) => rows);
    const parts = shuffled(
      bursts.length > 1 ? bursts : range(items.length).map((row) => [row]),
      seeded(0, 'folds'),
    );
    this.folds = range(Math.min(FOLDS, parts.length)).map((fold) =>
      parts.filter((_, place) => place % FOLDS === fold).flat(),
    );
    const tested = this.test.map((item) => [item.hash, hashOf(item.label), this.groupOf(item)]);
    this.key = keyOf(model.key, this.folds, tested);
  }

  /** What a model of these rows, by default all, finds in the same images every time. `name` is its place in the cache. */
  async grade(name = 'all', rows?: number[]): Promise<Tried[]> {
    const { model, test } = this;
    const some = rows?.length === model.items.length ? undefined : rows;
    if (test.length === 0) return this.leftOut(ENOUGH_SCORED, some ? name : 'all', some);
    const key = keyOf(
      model.key,
      test.map(({ hash }) => hash),
      some,
    );
    const found = await model.project.cache.rememberLatest(
      `found in test, by ${some ? name : 'all'}`,
      key,
      async () => model.find(await (some ? model.fit(some) : model.trained()), test),
    );
    return test.map((item, place) => this.tried(item, found[place]));
  }

  /** At least so many of the labels, or all, each by a model of the other folds' share of these rows. */
  async leftOut(
    fewest = ENOUGH_SCORED,
    name = 'all',
    rows = range(this.model.items.length),
  ): Promise<Tried[]> {
    const [{ model }, tried] = [this, [] as Tried[]];
    for (const [turn, fold] of this.folds.entries()) {
      const left = new Set(fold);
      const others = rows.filter((row) => !left.has(row));
      if (tried.length >= fewest || others.length === 0) continue;
      const found = await model.project.cache.rememberLatest(
        `found in fold ${turn}, by ${name}`,
        keyOf(model.key, fold, others),
        async () => model.findInRows(await model.fit(others), fold),
      );
      tried.push(
        ...fold.map((row, place) => ({ ...this.tried(model.items[row], found[place]), isLeftOut: true })),
      );
    }
    return tried;
  }

  tried(item: LabeledItem, found: Found): Tried {
    return { item, found, truth: item.label, pixels: item.width * item.height, group: this.groupOf(item) };
  }
}
