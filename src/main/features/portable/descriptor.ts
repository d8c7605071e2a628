// `photo-descriptor.ts` as a graph. A test holds the two together.
import { cross, range } from 'd3-array';
import type { GraphBuilder, Operand } from '../../compute/graph-builder';
import * as descriptor from '../photo-descriptor';

const { SIDE, GRID, ORIENTATIONS, HUES, LEVELS, STRENGTHS, TEXTURE_THRESHOLD, NEIGHBOURS } = descriptor;
/** So that a logarithm that should be whole is not just below it. */
const NUDGE = 1e-5;

/** From an image of [3, SIDE, SIDE] to one row. */
export function addDescriptor(graph: GraphBuilder, image: string): string {
  const { op } = graph;
  const numbers = (values: number[], dims?: number[]): string =>
    graph.floats(Float32Array.from(values), dims);
  const total = (...terms: string[]): string => op('Sum', terms);
  const times = (value: string, factor: Operand): string => op('Mul', [value, factor]);
  const [red, green, blue] = range(3).map((channel) =>
    graph.slice(image, 0, { from: channel, to: channel + 1 }),
  );
  // Whole numbers until the last step, so that equal greys stay equal.
  const grey = op('Div', [total(times(red, 299), times(green, 587), times(blue, 114)), 1000]);

  /** The greys without a margin, moved within it. */
  const shifted = (margin: number, [x, y]: number[]): string =>
    [y, x].reduce(
      (part, move, axis) => graph.slice(part, axis + 1, { from: margin + move, to: SIDE - margin + move }),
      grey,
    );

  function rootShares(bins: string, size: number, weights?: string): string {
    const places = graph.asIntegers(graph.reshape(bins, [1, -1]));
    const amounts = weights ? graph.reshape(weights, [1, -1]) : op('Expand', [1, op('Shape', [places])]);
    const empty = graph.floats(new Float32Array(size), [1, size]);
    const histogram = op('ScatterElements', [empty, places, amounts], { axis: 1, reduction: 'add' });
    return op('Sqrt', [op('LpNormalization', [histogram], { p: 1 })]);
  }

  /** The bin of an angle is that of the direction which the vector goes farthest along. */
  function binOfAngle(x: string, y: string, bins: number, turn: number): string {
    const along = (part: (angle: number) => number): string =>
      numbers(
        range(bins).map((bin) => part((turn * bin) / bins)),
        [bins, 1, 1],
      );
    const lengths = total(times(x, along(Math.cos)), times(y, along(Math.sin)));
    return graph.asFloats(op('ArgMax', [turn === Math.PI ? op('Abs', [lengths]) : lengths], { axis: 0 }));
  }

  function layout(): string {
    const cell = [SIDE / GRID, SIDE / GRID];
    const means = op('AveragePool', [graph.reshape(image, [1, 3, SIDE, SIDE])], {
      kernel_shape: cell,
      strides: cell,
    });
    return graph.reshape(op('Div', [graph.transpose(means, [0, 2, 3, 1]), 255 * GRID]), [1, -1]);
  }

  function colours(): string {
    const brightest = op('Max', [red, green, blue]);
    const spread = op('Sub', [brightest, op('Min', [red, green, blue])]);
    const saturation = op('Floor', [times(op('Sqrt', [times(spread, 1 / 256)]), LEVELS)]);
    const [x, y] = [
      op('Sub', [times(red, 2), total(green, blue)]),
      times(op('Sub', [green, blue]), Math.sqrt(3)),
    ];
    const tinted = op('Add', [total(times(saturation, HUES), binOfAngle(x, y, HUES, 2 * Math.PI)), 1 - HUES]);
    const tint = times(tinted, op('Sign', [saturation]));
    const bins = total(times(tint, LEVELS), op('Floor', [times(brightest, LEVELS / 256)]));
    return rootShares(bins, LEVELS * (1 + HUES * (LEVELS - 1)));
  }

  function edges(): string[] {
    const [across, down] = [
      [1, 0],
      [0, 1],
    ].map(([x, y]) => op('Sub', [shifted(1, [x, y]), shifted(1, [-x, -y])]));
    const strength = op('Sqrt', [total(times(across, across), times(down, down))]);
    const firstBins = cross(
      range(1, SIDE - 1),
      range(1, SIDE - 1),
      (y, x) => descriptor.cellOf(x, y) * ORIENTATIONS,
    );
    const directions = total(
      numbers(firstBins, [SIDE - 2, SIDE - 2]),
      binOfAngle(across, down, ORIENTATIONS, Math.PI),
    );
    const levels = op('Add', [times(op('Log', [op('Add', [strength, 1])]), 2 / Math.LN2), NUDGE]);
    return [rootShares(directions, GRID * GRID * ORIENTATIONS, strength), rootShares(levels, STRENGTHS)];
  }

  function texture(radius: number): string {
    const brighter = NEIGHBOURS.map(([x, y]) => {
      const lead = op('Sub', [shifted(radius, [radius * x, radius * y]), shifted(radius, [0, 0])]);
      return graph.asFloats(op('Greater', [lead, TEXTURE_THRESHOLD]));
    });
    const starts = brighter.map((current, place) =>
      op('Relu', [op('Sub', [current, brighter.at(place - 1) ?? 0])]),
    );
    const runs = NEIGHBOURS.length / 2 + 1;
    return rootShares(total(times(total(...brighter), runs), ...starts), (NEIGHBOURS.length + 1) * runs);
  }

  return op('Concat', [layout(), colours(), ...edges(), texture(1), texture(3)], { axis: 1 });
}
