import { rollup } from 'd3-array';

/** How many values have each key, in the order in which the keys first come. */
export function countBy<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, number> {
  return rollup(values, ({ length }) => length, keyOf);
}
