import { byName } from '../../common/messages/words';
import { type Attribute, describeValue } from '../../domain/attributes/attribute';

/** From pairs of an item and its value. `span` is one more than the largest id. */
export function textAttribute(name: string, span: number, pairs: Iterable<[number, string]>): Attribute {
  const [byId, found] = [new Array<string>(span), new Set<string>()];
  for (const [id, text] of pairs) {
    byId[id] = text;
    found.add(text);
  }
  const texts = [...found].sort(byName);
  const places = new Map(texts.map((text, place) => [text, place]));
  const data = new Float64Array(span).map((_, id) => places.get(byId[id]) ?? NaN);
  return { name, kind: 'text', texts, data };
}

export function numericAttribute(
  name: string,
  kind: 'number' | 'time',
  span: number,
  pairs: Iterable<[number, number]>,
): Attribute {
  const data = new Float64Array(span).fill(NaN);
  for (const [id, value] of pairs) data[id] = value;
  return { name, kind, texts: [], data };
}

/** One column of several that have one name. The last that has a value for an item gives it. */
export function merged(columns: Attribute[], span: number): Attribute {
  const { name, kind } = columns[columns.length - 1];
  if (columns.length === 1) return columns[0];
  const pairsOf = ({ data }: Attribute): [number, number][] =>
    [...data.entries()].filter(([, value]) => !Number.isNaN(value));
  if (kind !== 'text' && columns.every((other) => other.kind === kind))
    return numericAttribute(name, kind, span, columns.flatMap(pairsOf));
  const texts = columns.flatMap((own) =>
    pairsOf(own).map(([id, value]): [number, string] => [id, describeValue(own, value)]),
  );
  return textAttribute(name, span, new Map(texts));
}
