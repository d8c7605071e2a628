import { select, zoom, zoomIdentity, zoomTransform, type D3ZoomEvent, type ZoomTransform } from 'd3';
import { packed, paint, radiusFor, type Layer } from './paint';
import type { MapColours } from './scene';
import { boundsOf, Viewport, type Point } from './viewport';

export interface Scene {
  layers: Layer[];
  names: { id: number; text: string }[];
  /** The item to ring. */
  cursor: number | undefined;
  mapColours: MapColours;
}

const MOST_ZOOM = 400;
const NAME_HEIGHT = 16;

/** Draws the map, and moves it. It is outside React, so that panning costs one paint a frame and nothing else. */
export class MapCanvas {
  private readonly bounds: [Point, Point];
  private readonly zoomer = zoom<HTMLCanvasElement, unknown>().scaleExtent([0.8, MOST_ZOOM]);
  private readonly resizing = new ResizeObserver(() => this.askForFrame());
  private transform: ZoomTransform;
  private scene: Scene | undefined;
  private image: ImageData | undefined;
  private frame = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly points: Float32Array,
    { pans, onMove }: { pans: (event: MouseEvent) => boolean; onMove: () => void },
  ) {
    this.bounds = boundsOf(points);
    this.zoomer
      .clickDistance(4)
      .filter((event: MouseEvent) => event.type === 'wheel' || (event.button === 0 && pans(event)))
      .on('zoom', ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
        this.transform = transform;
        this.askForFrame();
        onMove();
      });
    select(canvas).call(this.zoomer).on('dblclick.zoom', null);
    this.resizing.observe(canvas);
    // The element remembers where the user was.
    this.transform = zoomTransform(canvas);
  }

  get viewport(): Viewport {
    return new Viewport(this.canvas.clientWidth, this.canvas.clientHeight, this.bounds, this.transform);
  }

  show(scene: Scene): void {
    this.scene = scene;
    this.askForFrame();
  }

  /** In pixels. */
  pan(x: number, y: number): void {
    this.zoomer.translateBy(select(this.canvas), x / this.transform.k, y / this.transform.k);
  }

  zoomBy(factor: number): void {
    this.zoomer.scaleBy(select(this.canvas), factor);
  }

  reset(): void {
    this.zoomer.transform(select(this.canvas), zoomIdentity);
  }

  dispose(): void {
    cancelAnimationFrame(this.frame);
    this.resizing.disconnect();
    select(this.canvas).on('.zoom', null);
  }

  private askForFrame(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.scene) this.draw(this.scene);
    });
  }

  private draw(scene: Scene): void {
    const { canvas, viewport } = this;
    const [width, height] = [viewport.width, viewport.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    const context = canvas.getContext('2d', { alpha: false });
    if (!context || width === 0 || height === 0) return;
    if (this.image?.width !== width || this.image.height !== height) {
      Object.assign(canvas, { width, height });
      this.image = new ImageData(width, height);
    }
    const radius = radiusFor(this.points.length / 2, viewport);
    paint(this.image, packed(scene.mapColours.background), scene.layers, viewport, radius);
    context.putImageData(this.image, 0, 0);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.drawNames(context, scene, viewport);

    if (scene.cursor === undefined) return;
    context.beginPath();
    context.arc(...viewport.pixelOf(this.points, scene.cursor), radius + 4, 0, 2 * Math.PI);
    Object.assign(context, { lineWidth: 2, strokeStyle: scene.mapColours.text }).stroke();
  }

  /** A name that would run into an earlier one is left out. */
  private drawNames(
    context: CanvasRenderingContext2D,
    { names, mapColours }: Scene,
    viewport: Viewport,
  ): void {
    Object.assign(context, {
      font: `600 12px ${getComputedStyle(this.canvas).fontFamily}`,
      textAlign: 'center',
      textBaseline: 'middle',
      lineJoin: 'round',
      lineWidth: 4,
      strokeStyle: mapColours.background,
      fillStyle: mapColours.text,
    });
    const placed: { x: number; y: number; half: number }[] = [];
    for (const { id, text } of names) {
      const [[x, y], half] = [viewport.pixelOf(this.points, id), context.measureText(text).width / 2];
      if (
        placed.some(
          (other) => Math.abs(other.y - y) < NAME_HEIGHT && Math.abs(other.x - x) < other.half + half + 4,
        )
      )
        continue;
      placed.push({ x, y, half });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }
}
