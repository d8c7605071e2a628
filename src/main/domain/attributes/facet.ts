import { bisectRight, range, ticks, tickStep } from 'd3-array';
import { writeTime, readTime, TIME_UNITS, type TimeUnit } from '../values/time';
import { type Attribute, NO_VALUE, valueFor } from './attribute';
import { writeList } from './condition';

/** An attribute's values in few enough parts to count, colour or score by. */
export interface Facet {
  /** In the values' order. The last is for the items that have none. */
  parts: FacetPart[];
  /** Its parts are stretches of numbers or of time, and not single values. */
  isContinuous: boolean;
  partOf: (id: number) => number;
}

export interface FacetPart {
  title: string;
  /** The conditions that just its items pass. */
  where: string[];
}

/** A number that has no more values than this is likely a code, such as a site's. */
const MOST_CODES = 200;
const MOST_FRACTIONS = 12;

/** `most` is about how many stretches a number or a time is cut into. */
export function facetOf(attribute: Attribute, most: number): Facet {
  const { name, kind, texts } = attribute;
  const single = (title: string): FacetPart => ({ title, where: [writeList(name, [title])] });
  function facet(parts: FacetPart[], placeOf: (value: number) => number, isContinuous = false): Facet {
    const partOf = (id: number): number => {
      const value = valueFor(attribute, id);
      return Number.isNaN(value) ? parts.length : placeOf(value);
    };
    return { parts: [...parts, single(NO_VALUE)], partOf, isContinuous };
  }
  if (kind === 'text') return facet(texts.map(single), (place) => place);

  const { low, high, codes } = spreadOf(attribute.data);
  if (low > high) return facet([], () => 0);
  if (kind === 'time') {
    const spans = timeSpans(low, high, most);
    const starts = spans.map(({ from }) => from);
    const parts = spans.map(({ title }) => ({ title, where: [`${name}>=${title}`, `${name}<=${title}`] }));
    return facet(parts, (time) => bisectRight(starts, time) - 1, true);
  }
  if (codes) return facet(codes.map(String).map(single), (value) => bisectRight(codes, value) - 1);
  const step = tickStep(low, high, Math.min(most, 20));
  const edges = [...new Set([low, ...ticks(low, high, (high - low) / step), high])];
  const parts = range(edges.length - 1).map((place) => ({
    title: `${edges[place]} to ${edges[place + 1]}`,
    where: [
      `${name}>=${edges[place]}`,
      `${name}${place === edges.length - 2 ? '<=' : '<'}${edges[place + 1]}`,
    ],
  }));
  return facet(parts, (value) => Math.min(parts.length, bisectRight(edges, value)) - 1, true);
}

/** How many of these items each part has. */
export function countParts({ parts, partOf }: Facet, ids: Iterable<number>): Int32Array {
  const counts = new Int32Array(parts.length);
  for (const id of ids) counts[partOf(id)]++;
  return counts;
}

function spreadOf(data: Float64Array): { low: number; high: number; codes: number[] | undefined } {
  let [low, high] = [Infinity, -Infinity];
  const seen = new Set<number>();
  for (const value of data) {
    if (Number.isNaN(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
    if (seen.size <= MOST_CODES) seen.add(value);
  }
  const codes = [...seen].sort((a, b) => a - b);
  return {
    low,
    high,
    codes: codes.length <= (codes.every(Number.isInteger) ? MOST_CODES : MOST_FRACTIONS) ? codes : undefined,
  };
}

/** In the finest unit of which `most` are enough. */
function timeSpans(low: number, high: number, most: number): { title: string; from: number }[] {
  function spansIn(unit: TimeUnit, limit: number): { title: string; from: number }[] | undefined {
    const spans = [];
    for (let time = low; time <= high;) {
      const title = writeTime(time, unit);
      const [from, to] = readTime(title) ?? [time, Infinity];
      if (spans.push({ title: unit === 'hour' ? `${title}h` : title, from }) > limit) return undefined;
      time = to;
    }
    return spans;
  }
  return TIME_UNITS.map((unit) => spansIn(unit, unit === 'year' ? Infinity : most)).findLast(Boolean) ?? [];
}
