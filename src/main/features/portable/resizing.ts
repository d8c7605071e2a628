// Resizing inside a graph, step for step as libvips does it. ONNX's own Resize has no Lanczos kernel and another
// alignment, which is enough to change a network's features. Images are [channels, height, width], from 0 to 255.
import type { GraphBuilder, Operand } from '../../compute/graph-builder';
import { WORKING_SIDE } from '../../images/decode';
import type { PixelShape } from '../../images/pixels';

type Kernel = 'lanczos' | 'cubic';

/** How one side is resampled. */
interface Axis {
  /** Of the result. */
  length: Operand;
  /** Where its first pixel lies in the source, and how far apart they are. */
  start: Operand;
  step: Operand;
}

/** libvips keeps its kernels in tables, for this many places within a pixel and with this many levels. */
const PHASES = 64;
const LEVELS = 4096;
const LOBES = 3;

export function resizingIn(graph: GraphBuilder) {
  const { op } = graph;

  /** As `decode` does: it only shrinks, and keeps the proportions. */
  function toWorkingSize(image: string): string {
    const sides = sidesOf(image);
    const step = op('Max', [op('Div', [op('Min', sides), WORKING_SIDE]), 1]);
    return shrink(
      image,
      sides.map((side) => centred(side, round(op('Div', [side, step])), step)),
    );
  }

  /** As `reshape` does. If it enlarges either side, both move by half a pixel. */
  function stretch(image: string, { height, width }: PixelShape): string {
    const wanted = [height, width];
    const sides = sidesOf(image);
    const kept = sides.map((side, axis) => op('Min', [side, wanted[axis]]));
    const shrunk = shrink(
      image,
      sides.map((side, axis) => centred(side, kept[axis], op('Div', [side, kept[axis]]))),
    );
    const grows = graph.asFloats(op('Less', [op('Add', kept), height + width]));
    const start = op('Mul', [grows, -0.5]);
    return enlarge(
      shrunk,
      kept.map((side, axis) => ({
        length: wanted[axis],
        start,
        step: op('Div', [side, wanted[axis]]),
      })),
    );
  }

  function round(value: string): string {
    return op('Floor', [op('Add', [value, 0.5])]);
  }

  /** The height first, with a kernel as wide as the step. */
  function shrink(image: string, [down, across]: Axis[]): string {
    const pass = (from: string, axis: Axis): string =>
      clip(alongRows(turned(from), axis, 'lanczos', op('Max', [axis.step, 1])));
    return pass(pass(image, down), across);
  }

  /** The width first, and nothing is clipped in between. */
  function enlarge(image: string, [down, across]: Axis[]): string {
    const pass = (from: string, axis: Axis): string => turned(alongRows(from, axis, 'cubic', 1));
    return clip(pass(pass(image, across), down));
  }

  /** A product with a matrix of weights. Beyond its edge, an image repeats its last pixel. */
  function alongRows(
    image: string,
    { length, start, step }: Axis,
    kernel: Kernel,
    widening: Operand,
  ): string {
    const [, side] = sidesOf(image);
    const reach = op('Ceil', [op('Mul', [widening, LOBES + 1])]);
    const taps = op('Range', [op('Neg', [reach]), op('Add', [side, reach]), 1]);
    const exact = op('Add', [op('Mul', [op('Range', [0, length, 1]), step]), start]);
    const places = op('Div', [round(op('Mul', [exact, PHASES])), PHASES]);
    const distances = op('Abs', [op('Div', [op('Sub', [graph.reshape(taps, [-1, 1]), places]), widening])]);
    const weights = kernel === 'cubic' ? cubic(distances) : lanczos(distances);
    const ones = op('Expand', [1, op('Shape', [taps])]);
    const levels = graph.asIntegers(op('Mul', [op('Div', [weights, op('MatMul', [ones, weights])]), LEVELS]));
    const padded = op('Gather', [image, graph.asIntegers(op('Clip', [taps, 0, op('Sub', [side, 1])]))], {
      axis: 2,
    });
    return round(op('Div', [op('MatMul', [padded, graph.asFloats(levels)]), LEVELS]));
  }

  function lanczos(distances: string): string {
    const angles = op('Mul', [op('Max', [distances, 1e-6]), Math.PI]);
    const sinc = (angle: string): string => op('Div', [op('Sin', [angle]), angle]);
    const weights = op('Mul', [sinc(angles), sinc(op('Div', [angles, LOBES]))]);
    // Rounding must leave nothing at the whole numbers, or an image of the right size would not pass unchanged.
    const exact = op('Div', [round(op('Mul', [weights, 2 ** 16])), 2 ** 16]);
    return op('Where', [op('Less', [distances, LOBES]), exact, 0]);
  }

  /** Catmull and Rom's. */
  function cubic(distances: string): string {
    const within = op('Min', [distances, 2]);
    const polynomial = (...factors: Operand[]): Operand =>
      factors.reduce((sum, factor) => op('Add', [op('Mul', [sum, within]), factor]));
    return op('Where', [op('Less', [within, 1]), polynomial(1.5, -2.5, 0, 1), polynomial(-0.5, 2.5, -4, 2)]);
  }

  /** The middles of the source and of the result meet. */
  function centred(side: string, length: string, step: string): Axis {
    const spare = op('Sub', [op('Sub', [side, 1]), op('Mul', [op('Sub', [length, 1]), step])]);
    return { length, step, start: op('Div', [spare, 2]) };
  }

  /** The height and the width. */
  function sidesOf(image: string): string[] {
    const shape = graph.asFloats(op('Shape', [image]));
    return [1, 2].map((axis) => graph.reshape(graph.slice(shape, 0, { from: axis, to: axis + 1 }), []));
  }

  function turned(image: string): string {
    return graph.transpose(image, [0, 2, 1]);
  }

  function clip(image: string): string {
    return op('Clip', [image, 0, 255]);
  }

  return { toWorkingSize, stretch, round };
}
