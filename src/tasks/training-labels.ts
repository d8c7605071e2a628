import { classesOf } from '../main/domain/labels/label';
import { hashOf } from '../main/store/label-values';
import { least } from 'd3-array';
import { countBy } from '../main/common/collections/count-by';
import { NOTHING_HERE } from '../main/domain/labels/task';
import type { Database } from '../main/store/database';
import { labeledItems, type LabeledItem } from '../main/store/labels';
import { taskOf } from './index';

export interface Targets {
  names: string[];
  /** For each label, the place of its class among `names`. Of several it is the rarest, which says most about an image. */
  classes: Int32Array;
  /** The places of all its classes, under a task that allows several. */
  members?: number[][];
}

export interface TrainingLabels extends Targets {
  items: LabeledItem[];
}

/** Without the test sample and its groups. Identical files count once, or a copy could land in a validation half while its original trains. */
export function trainingLabels(db: Database): TrainingLabels {
  const task = taskOf(db);
  const items = [
    ...new Map(
      labeledItems(db)
        .filter(({ isTest, isHeldOut }) => !isTest && !isHeldOut)
        .map((item) => [`${item.hash} ${hashOf(item.label)}`, item]),
    ).values(),
  ];
  const { members, ...targets } = targetsOf(items.map(({ label }) => ({ classes: classesOf(label) })));
  return { items, ...targets, ...(!task.isSingle && { members }) };
}

/** For what learns one class of an image, having none is a class too. */
export function targetsOf(labels: { classes: string[] }[]): Required<Targets> {
  const sizes = countBy(
    labels.flatMap(({ classes }) => classes),
    String,
  );
  const mains = labels.map(({ classes }) => least(classes, (name) => sizes.get(name)) ?? NOTHING_HERE);
  const names = [...new Set([...sizes.keys(), ...mains])];
  const places = new Map(names.map((name, place) => [name, place]));
  const placeOf = (name: string): number => places.get(name) ?? -1;
  return {
    names,
    classes: Int32Array.from(mains, placeOf),
    members: labels.map(({ classes }) => classes.map(placeOf)),
  };
}
