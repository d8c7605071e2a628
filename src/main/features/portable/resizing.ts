// Resizing inside a graph, step for step as libvips does it. ONNX's own Resize has no Lanczos kernel and another
// alignment, which is enough to change a network's features. Images are [channels, height, width], from 0 to 255.
import type { GraphBuilder, Operand } from '../../compute/graph-builder';
import { WORKING_SIDE } from '../../images/decode';
import type { PixelShape } from '../../images/pixels';

type Kernel = 'lanczos' | 'cubic';
type Pair<Value> = [height: Value, width: Value];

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

export class Resizing {
  private readonly op: GraphBuilder['op'];

  constructor(private readonly graph: GraphBuilder) {
    this.op = graph.op.bind(graph);
  }

  /** As `decode` does: it only shrinks, and keeps the proportions. */
  toWorkingSize(image: string): string {
    const { op } = this;
    const sides = this.sidesOf(image);
    const step = op('Max', [op('Div', [op('Min', sides), WORKING_SIDE]), 1]);
    return this.shrink(
      image,
      eachSide(sides, (side) => this.centred(side, this.round(op('Div', [side, step])), step)),
    );
  }

  /** As `reshape` does. If it enlarges either side, both move by half a pixel. */
  stretch(image: string, { height, width }: PixelShape): string {
    const { op } = this;
    const wanted = [height, width];
    const sides = this.sidesOf(image);
    const kept = eachSide(sides, (side, axis) => op('Min', [side, wanted[axis]]));
    const shrunk = this.shrink(
      image,
      eachSide(sides, (side, axis) => this.centred(side, kept[axis], op('Div', [side, kept[axis]]))),
    );
    const grows = this.graph.asFloats(op('Less', [op('Add', kept), height + width]));
    const start = op('Mul', [grows, -0.5]);
    return this.enlarge(
      shrunk,
      eachSide(kept, (side, axis) => ({
        length: wanted[axis],
        start,
        step: op('Div', [side, wanted[axis]]),
      })),
    );
  }

  round(value: string): string {
    return this.op('Floor', [this.op('Add', [value, 0.5])]);
  }

  /** The height first, with a kernel as wide as the step. */
  private shrink(image: string, [down, across]: Pair<Axis>): string {
    const pass = (from: string, axis: Axis): string =>
      this.clip(this.alongRows(this.turned(from), axis, 'lanczos', this.op('Max', [axis.step, 1])));
    return pass(pass(image, down), across);
  }

  /** The width first, and nothing is clipped in between. */
  private enlarge(image: string, [down, across]: Pair<Axis>): string {
    const pass = (from: string, axis: Axis): string => this.turned(this.alongRows(from, axis, 'cubic', 1));
    return this.clip(pass(pass(image, across), down));
  }

  /** A product with a matrix of weights. Beyond its edge, an image repeats its last pixel. */
  private alongRows(image: string, { length, start, step }: Axis, kernel: Kernel, widening: Operand): string {
    const { op, graph } = this;
    const [, side] = this.sidesOf(image);
    const reach = op('Ceil', [op('Mul', [widening, LOBES + 1])]);
    const taps = op('Range', [op('Neg', [reach]), op('Add', [side, reach]), 1]);
    const exact = op('Add', [op('Mul', [op('Range', [0, length, 1]), step]), start]);
    const places = op('Div', [this.round(op('Mul', [exact, PHASES])), PHASES]);
    const distances = op('Abs', [op('Div', [op('Sub', [graph.reshape(taps, [-1, 1]), places]), widening])]);
    const weights = kernel === 'cubic' ? this.cubic(distances) : this.lanczos(distances);
    const ones = op('Expand', [1, op('Shape', [taps])]);
    const levels = graph.asIntegers(op('Mul', [op('Div', [weights, op('MatMul', [ones, weights])]), LEVELS]));
    const padded = op('Gather', [image, graph.asIntegers(op('Clip', [taps, 0, op('Sub', [side, 1])]))], {
      axis: 2,
    });
    return this.round(op('Div', [op('MatMul', [padded, graph.asFloats(levels)]), LEVELS]));
  }

  private lanczos(distances: string): string {
    const { op } = this;
    const angles = op('Mul', [op('Max', [distances, 1e-6]), Math.PI]);
    const sinc = (angle: string): string => op('Div', [op('Sin', [angle]), angle]);
    const weights = op('Mul', [sinc(angles), sinc(op('Div', [angles, LOBES]))]);
    // Rounding must leave nothing at the whole numbers, or an image of the right size would not pass unchanged.
    const exact = op('Div', [this.round(op('Mul', [weights, 2 ** 16])), 2 ** 16]);
    return op('Where', [op('Less', [distances, LOBES]), exact, 0]);
  }

  /** Catmull and Rom's. */
  private cubic(distances: string): string {
    const { op } = this;
    const within = op('Min', [distances, 2]);
    const polynomial = (...factors: Operand[]): Operand =>
      factors.reduce((sum, factor) => op('Add', [op('Mul', [sum, within]), factor]));
    return op('Where', [op('Less', [within, 1]), polynomial(1.5, -2.5, 0, 1), polynomial(-0.5, 2.5, -4, 2)]);
  }

  /** The middles of the source and of the result meet. */
  private centred(side: string, length: string, step: string): Axis {
    const { op } = this;
    const spare = op('Sub', [op('Sub', [side, 1]), op('Mul', [op('Sub', [length, 1]), step])]);
    return { length, step, start: op('Div', [spare, 2]) };
  }

  private sidesOf(image: string): Pair<string> {
    const { graph, op } = this;
    const shape = graph.asFloats(op('Shape', [image]));
    return eachSide([1, 2], (axis) => graph.reshape(graph.slice(shape, 0, { from: axis, to: axis + 1 }), []));
  }

  private turned(image: string): string {
    return this.op('Transpose', [image], { perm: [0, 2, 1] });
  }

  private clip(image: string): string {
    return this.op('Clip', [image, 0, 255]);
  }
}

function eachSide<From, To>(
  [height, width]: Pair<From>,
  change: (value: From, axis: number) => To,
): Pair<To> {
  return [change(height, 0), change(width, 1)];
}
