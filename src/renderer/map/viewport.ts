import { extent, polygonContains, type ZoomTransform } from 'd3';

export type Point = [x: number, y: number];

const MARGIN = 24;

/** From the map's unit square to pixels: x = left + scale · u. */
export class Viewport {
  readonly scale: number;
  readonly left: number;
  readonly top: number;

  /** At rest, the box `bounds` fills the canvas. */
  constructor(
    readonly width: number,
    readonly height: number,
    [[x0, x1], [y0, y1]]: [Point, Point],
    readonly zoom: Pick<ZoomTransform, 'k' | 'x' | 'y'>,
  ) {
    const fit = Math.min((width - 2 * MARGIN) / (x1 - x0 || 1), (height - 2 * MARGIN) / (y1 - y0 || 1));
    this.scale = fit * zoom.k;
    this.left = zoom.x + (zoom.k * (width - fit * (x0 + x1))) / 2;
    this.top = zoom.y + (zoom.k * (height - fit * (y0 + y1))) / 2;
  }

  /** `points` has x and y for each id. */
  pixelOf(points: Float32Array, id: number): Point {
    return [this.left + this.scale * points[2 * id], this.top + this.scale * points[2 * id + 1]];
  }

  /** The nearest of `ids` within `reach` pixels. */
  nearest(points: Float32Array, ids: Int32Array, pixel: Point, reach: number): number | undefined {
    const [u, v] = this.unitOf(pixel);
    let best: number | undefined;
    let least = (reach / this.scale) ** 2;
    for (const id of ids) {
      const distance = (points[2 * id] - u) ** 2 + (points[2 * id + 1] - v) ** 2;
      if (distance < least) [best, least] = [id, distance];
    }
    return best;
  }

  inside(points: Float32Array, ids: Int32Array, outline: Point[]): Int32Array {
    const polygon = outline.map((pixel) => this.unitOf(pixel));
    const [[u0 = 0, u1 = 0], [v0 = 0, v1 = 0]] = [0, 1].map((axis) =>
      extent(polygon, (corner) => corner[axis]),
    );
    return ids.filter((id) => {
      const [u, v] = [points[2 * id], points[2 * id + 1]];
      return u >= u0 && u <= u1 && v >= v0 && v <= v1 && polygonContains(polygon, [u, v]);
    });
  }

  private unitOf([x, y]: Point): Point {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }
}

export function boundsOf(points: Float32Array): [Point, Point] {
  const along = (axis: number): Point => {
    const [low = 0, high = 1] = extent(points, (value, i) => (i % 2 === axis ? value : undefined));
    return [low, high];
  };
  return [along(0), along(1)];
}
