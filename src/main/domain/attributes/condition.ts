/* A condition on an attribute, as people type it: `Site=north,south`, `Site!=x`, `Taken>=2026-03-01`, `Score<0.2`. */

import type { Message } from '../values/message';
import { readTime } from '../values/time';
import { type Attribute, findAttribute, NO_VALUE, nearestTo, plainName, valueFor } from './attribute';

const OPERATORS = ['=', '!=', '<', '<=', '>', '>='] as const;
type Operator = (typeof OPERATORS)[number];

export interface Condition {
  attribute: Attribute;
  operator: Operator;
  /** What follows the operator, cut at its commas. */
  values: string[];
  passes: (id: number) => boolean;
}

type Problem = { problem: Message };
/** Whether a value is before, within or after what was typed. */
type Comparison = (value: number) => number;

const PARTS = /^(.+?)\s*(==?|!=|<>|<=?|>=?)\s*(.*)$/s;
const SIDES: Record<Operator, (side: number) => boolean> = {
  '=': (side) => side === 0,
  '!=': (side) => side === 0,
  '<': (side) => side < 0,
  '<=': (side) => side <= 0,
  '>': (side) => side > 0,
  '>=': (side) => side >= 0,
};

/**
 * An item with no value passes only `!=`, and `=` with nothing after it. A condition that `isLasting` was checked when
 * it was given, and outlives the values that it names: it may match no image, and means them in any case.
 */
export function readCondition(
  text: string,
  attributes: Attribute[],
  { isLasting = false } = {},
): Condition | Problem {
  // A column's own name may have an operator in it.
  const named = attributes.find(({ name }) => /[<>=]/.test(name) && text.startsWith(name))?.name ?? '';
  const parts = PARTS.exec('_'.repeat(named.length) + text.trim().slice(named.length));
  if (!parts)
    return {
      problem: `"${text}" is no condition. Write a column, one of ${OPERATORS.join(' ')} and a value, such as Site=north.`,
    };
  const attribute = findAttribute(attributes, named + parts[1].slice(named.length));
  if ('problem' in attribute) return attribute;
  const operator = operatorOf(parts[2]);
  const isList = operator === '=' || operator === '!=';
  const values = isList && !attribute.texts.includes(parts[3]) ? listIn(parts[3]) : [parts[3]];

  const matches =
    attribute.kind === 'text'
      ? textTest(attribute, operator, values, isLasting)
      : rangeTest(attribute, operator, values, isLasting);
  if ('problem' in matches) return matches;
  const takesNone = isList && values.some(meansNone);
  const passes = (id: number): boolean => {
    const value = valueFor(attribute, id);
    return (Number.isNaN(value) ? takesNone : matches(value)) !== (operator === '!=');
  };
  return { attribute, operator, values, passes };
}

/** Whatever the case, the spaces around its signs, or the order of its values. */
export function isSameCondition(a: string, b: string): boolean {
  function plain(text: string): string {
    const [, column = text, operator = '', values = ''] = PARTS.exec(text.trim()) ?? [];
    return JSON.stringify([plainName(column), operatorOf(operator), listIn(values).map(plainValue).sort()]);
  }
  return plain(a) === plain(b);
}

function operatorOf(sign: string): Operator {
  return ({ '==': '=', '<>': '!=' }[sign] ?? sign) as Operator;
}

function plainValue(text: string): string {
  return text.normalize('NFC').toLowerCase().replaceAll('\\', '/');
}

export function writeList(column: string, values: string[]): string {
  const quoted = (value: string): string =>
    /[,"]|^[=\s]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
  return `${column}=${values.map(quoted).join()}`;
}

function meansNone(value: string): boolean {
  return value === '' || value === NO_VALUE;
}

function listIn(text: string): string[] {
  const values = [...text.matchAll(/\s*"((?:[^"]|"")*)"\s*|[^,]+/g)].map(
    (match) => match.at(1)?.replaceAll('""', '"') ?? match[0].trim(),
  );
  return values.length > 0 ? values : [''];
}

function textTest(
  { name, texts }: Attribute,
  operator: Operator,
  values: string[],
  isLasting: boolean,
): ((place: number) => boolean) | Problem {
  if (operator !== '=' && operator !== '!=') {
    const odd = texts.find((text) => Number.isNaN(Number(text)) && !readTime(text)) ?? texts[0];
    return {
      problem: `${name} has text such as "${odd}", so it takes only = and !=. To compare, write all its values as plain numbers, or as dates with the year first.`,
    };
  }
  const isWanted = new Uint8Array(texts.length);
  for (const value of values.filter((each) => !meansNone(each))) {
    const wanted = plainValue(value);
    // A folder may be named without those above it.
    const readings = [
      (text: string) => plainValue(text) === wanted,
      (text: string) => plainValue(text).endsWith(`/${wanted}`),
    ];
    // What is to be kept out is kept out in every spelling.
    const exact = operator === '=' && !isLasting ? texts.indexOf(value) : -1;
    if (exact >= 0) {
      isWanted[exact] = 1;
      continue;
    }
    const fits = readings.find((reading) => texts.some(reading));
    if (!fits && isLasting) continue;
    if (!fits) return { problem: `No image has "${value}" for its ${name}. ${nearestTo(value, texts)}` };
    texts.forEach((text, place) => fits(text) && (isWanted[place] = 1));
  }
  return (place) => isWanted[place] === 1;
}

function rangeTest(
  attribute: Attribute,
  operator: Operator,
  values: string[],
  isLasting: boolean,
): ((value: number) => boolean) | Problem {
  const { name, kind, data } = attribute;
  const isList = operator === '=' || operator === '!=';
  const comparisons: Comparison[] = [];
  for (const text of values.filter((each) => !(isList && meansNone(each)))) {
    const comparison = kind === 'time' ? againstTime(text) : againstNumber(text);
    if (!comparison)
      return {
        problem: `${name} is a ${kind}, and "${text}" is none. Write it like ${kind === 'time' ? '2026-03-01 or "2026-03-01 18:30"' : '0.2'}.`,
      };
    if (isList && !isLasting && kind === 'number' && !data.some((value) => comparison(value) === 0)) {
      const known = [...new Set(data)].filter(Number.isFinite).map(String);
      return { problem: `No image has ${text} for its ${name}. ${nearestTo(text, known)}` };
    }
    comparisons.push(comparison);
  }
  const isOnSide = SIDES[operator];
  return (value) => comparisons.some((comparison) => isOnSide(comparison(value)));
}

function againstTime(text: string): Comparison | undefined {
  const span = readTime(text);
  return span && ((time) => (time < span[0] ? -1 : Number(time >= span[1])));
}

/** A comma is a decimal mark, unless it could part thousands. */
function againstNumber(text: string): Comparison | undefined {
  const number = /^-?[1-9]\d{0,2},\d{3}$/.test(text) ? NaN : Number(text.replace(',', '.') || NaN);
  return Number.isFinite(number) ? (value) => value - number : undefined;
}
