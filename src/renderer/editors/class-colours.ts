import { max } from 'd3-array';
import { schemeObservable10, schemeTableau10 } from 'd3-scale-chromatic';
import type { LabelClass } from '../../main/api/contract';

export const PALETTE = [...schemeObservable10.slice(0, 9), '#12b5cb', ...schemeTableau10.slice(0, 9)];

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
