// Everything that is done to a mask without its pixels, held to the same done with them.
import { extent, range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edgesOn, insideOf, masksIn, paint, shapeOf, unionOf } from '../../src/main/domain/labels/coverings';
import {
  areaOf,
  boundsOfMask,
  combined,
  edgesOf,
  maskOf,
  mirrored,
  resampled,
  runsOf,
  transposed,
} from '../../src/main/domain/labels/run-lengths';
import { cropOf, maskOfCrop } from '../../src/main/formats/masks/cropped-runs';
import { brushOf, maskOfBrush } from '../../src/main/formats/masks/label-studio-brush';
import { traced } from '../../src/main/formats/masks/trace';
import { painted } from '../../src/renderer/editors/painting';
import { overlapScorer } from '../../src/tasks/masks/learning/mean-overlap';
import { agreement } from '../../src/tasks/masks/overlaps';
import { bitmapOf, bitmapOfRuns, runsIn } from '../support/mask-pictures';

const side = fc.integer({ min: 1, max: 12 });
/** So many of one size. None is empty. */
const bitmaps = (count) =>
  fc.tuple(side, side).chain(([height, width]) => {
    const pixels = fc.array(fc.nat(1), { minLength: height * width, maxLength: height * width });
    const one = pixels.filter((own) => own.includes(1)).map((own) => ({ height, width, pixels: own }));
    return fc.tuple(...Array(count).fill(one));
  });
const forAny = (count, check) => fc.assert(fc.property(bitmaps(count), (some) => void check(...some)));

const edgesIn = (bitmap) => edgesOf(runsIn(bitmap));
const sizeOf = ({ height, width }) => [height, width];
const drawn = (edges, size) => bitmapOfRuns(size, runsOf(maskOf(edges, size)));
const isOn = ({ pixels, width }, x, y) => pixels[y * width + x] === 1;
const objectOf = (name, bitmap) => ({ class: name, ...shapeOf(runsIn(bitmap)) });

test('runs are compressed as pycocotools does it', () => {
  expect(maskOf(edgesOf({ size: [4, 6], counts: [5, 2, 2, 2, 13] }), [4, 6]).counts).toBe('5220;');
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 2e6 }), { minLength: 1 }), (counts) => {
      const size = [1, sum(counts)];
      expect(runsOf(maskOf(edgesOf({ size, counts }), size))).toEqual(counts);
    }),
  );
});

test('a mask has the area and the bounds of its pixels', () =>
  forAny(1, (bitmap) => {
    const on = range(bitmap.pixels.length).filter((at) => bitmap.pixels[at]);
    const [[x, right], [y, bottom]] = [
      extent(on, (at) => at % bitmap.width),
      extent(on, (at) => Math.floor(at / bitmap.width)),
    ];
    expect(areaOf(edgesIn(bitmap))).toBe(on.length);
    expect(boundsOfMask(runsIn(bitmap))).toEqual({ x, y, width: right - x + 1, height: bottom - y + 1 });
  }));

test('masks combine, turn and change their grid as their pixels do', () =>
  forAny(2, (one, other) => {
    const [size, edges] = [sizeOf(one), edgesIn(one)];
    const [height, width] = size;
    const rules = { union: (a, b) => a | b, intersection: (a, b) => a & b, difference: (a, b) => a & ~b };
    for (const [rule, of] of Object.entries(rules))
      expect(drawn(combined(edges, rule, edgesIn(other)), size).pixels).toEqual(
        one.pixels.map((pixel, at) => of(pixel, other.pixels[at])),
      );
    const expectMoved = (moved, [down, across], from) =>
      expect(drawn(moved, [down, across])).toEqual(
        bitmapOf(down, across, (x, y) => isOn(one, ...from(x, y))),
      );
    expectMoved(transposed(edges, size), [width, height], (x, y) => [y, x]);
    expectMoved(mirrored(edges, size, 'across'), size, (x, y) => [width - 1 - x, y]);
    expectMoved(mirrored(edges, size, 'down'), size, (x, y) => [x, height - 1 - y]);
    expectMoved(resampled(edges, size, [8, 16]), [8, 16], (x, y) =>
      [((x + 0.5) * width) / 16, ((y + 0.5) * height) / 8].map(Math.floor),
    );
  }));

test('every pixel comes back from a PNG’s values, a brush, a crop and a tracing', () =>
  forAny(1, (bitmap) => {
    const [size, mask] = [sizeOf(bitmap), runsIn(bitmap)];
    const map = { size, values: new Uint8Array(bitmap.pixels.length) };
    paint(map, [objectOf('fox', bitmap)], () => 1);
    expect([...map.values]).toEqual(bitmap.pixels);
    const { runs, box } = cropOf(mask);
    for (const back of [
      masksIn(map).get(1),
      maskOfBrush(brushOf(mask), bitmap),
      maskOfCrop(runs, box, bitmap),
    ])
      expect(drawn(edgesOf(back), size)).toEqual(bitmap);
    expect(drawn(unionOf(traced(mask).map((polygon) => insideOf(polygon, size))), size)).toEqual(bitmap);
  }));

test('a stroke takes its pixels from other objects, unless it is behind them, and the eraser frees them', () =>
  forAny(2, (fox, stroke) => {
    const size = sizeOf(fox);
    function classesAfter(mode) {
      const step = { kind: 'paint', mode, shape: shapeOf(runsIn(stroke)), size, name: 'owl' };
      const { objects } = painted([objectOf('fox', fox)], undefined, step);
      const covers = objects.map((object) => drawn(edgesOn(size, object), size).pixels);
      expect(covers.every((cover) => cover.includes(1))).toBe(true);
      return fox.pixels.map((_, at) =>
        objects.flatMap((one, place) => (covers[place][at] ? one.class : [])).join(),
      );
    }
    const expected = (inBoth, inStroke) =>
      fox.pixels.map((pixel, at) => (stroke.pixels[at] ? (pixel ? inBoth : inStroke) : pixel ? 'fox' : ''));
    expect(classesAfter('over')).toEqual(expected('owl', 'owl'));
    expect(classesAfter('behind')).toEqual(expected('fox', 'owl'));
    expect(classesAfter('erase')).toEqual(expected('', ''));
  }));

const columns = (name, from, to) =>
  objectOf(
    name,
    bitmapOf(4, 10, (x) => x >= from && x < to),
  );
const labelOf = (...objects) => ({ tags: [], objects });

test('labels agree by their pixels, however those are divided among objects', () => {
  const whole = labelOf(columns('fox', 0, 8));
  expect(agreement(whole, labelOf(columns('fox', 0, 3), columns('fox', 3, 8)))).toBe(1);
  expect(agreement(whole, labelOf(columns('fox', 0, 6)))).toBeCloseTo(0.75);
  expect(agreement(whole, labelOf(columns('owl', 0, 8)))).toBe(0);
});

test('in whole scenes, a pixel that nobody has labeled counts for nothing', () => {
  const truth = labelOf(columns('sky', 0, 4), columns('road', 4, 8));
  const found = labelOf(columns('sky', 0, 2), columns('road', 2, 10));
  const scores = overlapScorer(() => false)([{ truth, found, pixels: 40 }])([1]);
  expect(Object.fromEntries(scores)).toEqual({ sky: expect.closeTo(2 / 4), road: expect.closeTo(4 / 6) });
});
