import {
  readCondition,
  writeList,
  type Attribute,
  type Condition,
  type Facet,
} from '../../main/api/contract';

/** A condition is read once, since that can go through all of a column's values. */
const known = new WeakMap<Attribute[], Map<string, ReturnType<typeof readCondition>>>();

export function conditionIn(text: string, attributes: Attribute[]): ReturnType<typeof readCondition> {
  const own = known.get(attributes) ?? new Map<string, ReturnType<typeof readCondition>>();
  const read = own.get(text) ?? tabulated(readCondition(text, attributes));
  known.set(attributes, own.set(text, read));
  return read;
}

/** Each item is tested once, so that a further condition does not pay for the earlier ones again. */
function tabulated(read: ReturnType<typeof readCondition>): ReturnType<typeof readCondition> {
  if ('problem' in read) return read;
  const { length } = read.attribute.data;
  // The last stands for the items that came later, which have no value.
  const results = new Uint8Array(length + 1);
  for (let id = 0; id <= length; id++) results[id] = Number(read.passes(id));
  return { ...read, passes: (id) => results[id < length ? id : length] === 1 };
}

/** Less those that can no longer be read, as when their table has been taken away. */
export function conditionsIn(where: string[], attributes: Attribute[]): Condition[] {
  return where
    .map((text) => conditionIn(text, attributes))
    .filter((read): read is Condition => !('problem' in read));
}

/** Those that are on an attribute, and the others. */
export function splitBy(
  attribute: Attribute,
  where: string[],
  attributes: Attribute[],
): [own: string[], others: string[]] {
  const isOwn = (text: string): boolean => conditionsIn([text], attributes).at(0)?.attribute === attribute;
  return [where.filter(isOwn), where.filter((text) => !isOwn(text))];
}

/** The conditions that just the items of these parts pass. Of stretches, that is all from the first to the last. */
export function conditionsFor(
  { name }: Attribute,
  { parts, isContinuous }: Facet,
  chosen: number[],
): string[] {
  if (chosen.length < 2) return chosen.flatMap((part) => parts[part].where);
  if (isContinuous) return [parts[Math.min(...chosen)].where[0], parts[Math.max(...chosen)].where[1]];
  return [
    writeList(
      name,
      chosen.map((part) => parts[part].title),
    ),
  ];
}
