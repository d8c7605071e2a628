import { sort } from 'd3-array';
import { countBy } from '../common/count-by';
import type { Task } from './task';

/** One class for each image. */
export const classesTask: Task = {
  votesOf: (chosen) => [...new Set(chosen)],
  classesOf: (label) => [label],
  withClasses: (label, replace) => replace(label),

  merge(votes) {
    const counts = sort(
      countBy(votes, (name) => name),
      ([, count]) => -count,
    ).map(([name, count]) => ({ class: name, votes: count }));
    return { label: counts[0].votes === counts.at(1)?.votes ? null : counts[0].class, counts };
  },

  targets(labels) {
    const names = [...new Set(labels)];
    const places = new Map(names.map((name, place) => [name, place]));
    return { names, classes: Int32Array.from(labels, (name) => places.get(name) ?? -1) };
  },
};
