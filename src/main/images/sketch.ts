import { toGrey, type Pixels } from './pixels';

const SIDE = 12;

/** The mean grey of each cell of a coarse grid: what stays of a picture when it is scaled or saved again. */
export function sketchOf(pixels: Pixels): Uint8Array {
  const { width, height } = pixels;
  const grey = toGrey(pixels);
  const span = (cell: number, length: number): [number, number] => [
    Math.floor((cell * length) / SIDE),
    Math.ceil(((cell + 1) * length) / SIDE),
  ];
  return new Uint8Array(SIDE * SIDE).map((_, cell) => {
    const [[left, right], [top, bottom]] = [span(cell % SIDE, width), span(Math.floor(cell / SIDE), height)];
    let sum = 0;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sum += grey[y * width + x];
    return Math.round(sum / ((right - left) * (bottom - top)));
  });
}
