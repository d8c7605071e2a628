import { maxIndex, range } from 'd3-array';
import { rowOf, type Matrix } from '../../compute/matrix';
import type { Guesses } from './head';

/** Each row is taken to have its first class. */
export function emptyGuesses(rows: number, ranks: number): Guesses {
  return {
    classes: range(ranks).map(() => new Int32Array(rows)),
    chances: range(ranks).map(() => new Float32Array(rows)),
    sizes: new Uint8Array(rows).fill(1),
  };
}

/** The classes that come first by `order`, with their chances. */
export function rankClasses(chances: Matrix, ranks: number, order = chances): Guesses {
  const guesses = emptyGuesses(chances.rows, ranks);
  for (let row = 0; row < chances.rows; row++) {
    const left = rowOf(order, row).slice();
    for (let rank = 0; rank < ranks; rank++) {
      const best = (guesses.classes[rank][row] = maxIndex(left));
      guesses.chances[rank][row] = rowOf(chances, row)[best];
      left[best] = -Infinity;
    }
  }
  return guesses;
}

/** Copies a part's guesses to these rows of the whole. */
export function placeGuesses(whole: Guesses, rows: number[], part: Guesses): void {
  rows.forEach((row, place) => {
    whole.sizes[row] = part.sizes[place];
    part.classes.forEach((classes, rank) => {
      whole.classes[rank][row] = classes[place];
      whole.chances[rank][row] = part.chances[rank][place];
    });
  });
}
