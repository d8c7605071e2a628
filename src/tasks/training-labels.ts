import type { Shape } from '../main/domain/labels/coverings';
import { canonical, classesOf, type Label, type LabelOf } from '../main/domain/labels/label';
import type { Targets } from '../main/learning/examples/examples';
import type { Database } from '../main/store/database';
import { labelReader, packedJson } from '../main/store/label-values';
import { labeledSummaries, type LabeledItem } from '../main/store/labels';

/** Without the test sample and its groups. Identical files count once, or a copy could land in a validation half while its original trains. */
export function trainingLabels(
  db: Database,
  keep = ({ box }: Shape): Shape => ({ box }),
): { items: LabeledItem[]; names: string[]; targets: Targets } {
  const usable = labeledSummaries(db).filter(({ isTest, isHeldOut }) => !isTest && !isHeldOut);
  // Outlines are most of a large project, and little needs them.
  const read = labelReader(db, keep);
  const distinct = new Map(usable.map((item) => [`${item.hash} ${packedJson(item.label)}`, item]));
  const items: LabeledItem[] = [...distinct.values()].map((item) =>
    Object.assign(item, { label: read(item.label) }),
  );
  return { items, ...targetsOf(items.map(({ label }) => label)) };
}

/** The classes are numbered as they come. */
export function targetsOf(labels: Label[]): { names: string[]; targets: Targets } {
  const classes = labels.map(classesOf);
  const names = [...new Set(classes.flat())];
  const places = new Map(names.map((name, place) => [name, place]));
  return { names, targets: classes.map((own) => own.map((name) => places.get(name) ?? -1)) };
}

export function labelOf<Class extends string | number>(target: number[], classes: Class[]): LabelOf<Class> {
  return canonical({ tags: target.map((place) => classes[place]), objects: [] });
}
