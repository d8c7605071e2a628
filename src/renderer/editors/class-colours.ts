import { max } from 'd3-array';
import { schemeObservable10 } from 'd3-scale-chromatic';
import type { LabelClass } from '../../main/api/contract';

/** Masks of many classes meet in one image, so these are unlike the first ten too. */
const FURTHER = [
  '#a6d854',
  '#c2185b',
  '#00796b',
  '#ff9800',
  '#d1b3ff',
  '#827717',
  '#e91ee9',
  '#ffd8b1',
  '#607d8b',
];
export const PALETTE = [...schemeObservable10.slice(0, 9), '#12b5cb', ...FURTHER];

type Coloured = Pick<LabelClass, 'name' | 'colour'>;

/** That of the next class to be made. */
export function nextColour(classes: Coloured[]): number {
  return (max(classes, ({ colour }) => colour) ?? -1) + 1;
}

/** The map and the boxes agree on it. */
export function colourOfClass(name: string, classes: Coloured[]): string {
  return PALETTE[
    (classes.find((known) => known.name === name)?.colour ?? nextColour(classes)) % PALETTE.length
  ];
}
