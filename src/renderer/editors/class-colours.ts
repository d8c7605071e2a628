import { schemeObservable10, schemeTableau10 } from 'd3-scale-chromatic';

export const PALETTE = [...schemeObservable10.slice(0, 9), '#12b5cb', ...schemeTableau10.slice(0, 9)];

/** By its place among the project's classes, so that the map and the boxes agree. Any other class gets the next. */
export function colourOfClass(name: string, classes: { name: string }[]): string {
  const place = classes.findIndex((known) => known.name === name);
  return PALETTE[(place < 0 ? classes.length : place) % PALETTE.length];
}
