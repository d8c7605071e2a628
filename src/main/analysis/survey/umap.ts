// McInnes, Healy, Melville 2018.
import { extent, max, range } from 'd3-array';
import { UMAP } from 'umap-js';
import type { Work } from '../../common/control/work';
import { rowOf, squaredDistance, zeros, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded, type Random } from '../../compute/random';
import { findNeighbours, type Neighbours } from '../../selection/coverage/neighbours';

const MOST_LANDMARKS = 10_000;
const NEIGHBOURS = 15;
const EPOCHS = 200;
const MIN_DISTANCE = 0.3;
/** UMAP's usual start spans about this much on each side. */
const START_RADIUS = 10;
/** On the map. Neighbours beyond it lie in another cluster, and a point between the two would be in neither. */
const SAME_CLUSTER = 1.5;

/** Two columns, from 0 to 1. A large pool is laid out by a sample, and the rest placed among their nearest in it. */
export async function layOutMap(
  coordinates: Matrix,
  seed: number,
  work: Work,
  mostLandmarks = MOST_LANDMARKS,
): Promise<Matrix> {
  const { rows, columns } = coordinates;
  const random = seeded(seed, 'map');
  const landmarks = sampleOf(rows, mostLandmarks, random);
  const start = principalStart(coordinates, landmarks, random);
  const map = zeros(rows, 2);
  if (rows <= NEIGHBOURS) {
    start.forEach((point, row) => rowOf(map, row).set(point));
    return inUnitSquare(map);
  }

  const neighbours = await findNeighbours(
    {
      features: coordinates,
      centre: new Float32Array(columns),
      gaps: new Float32Array(rows).fill(Infinity),
      copyDistance: 0,
    },
    [{ members: landmarks, visitors: range(rows) }],
    work,
    { most: NEIGHBOURS },
  );
  const points = await optimise(start, landmarks, neighbours, random, work);
  landmarks.forEach((row, place) => rowOf(map, row).set(points[place]));

  const isLandmark = new Set(landmarks);
  const advance = work.stage('Placing the rest', rows - landmarks.length);
  for (let row = 0; row < rows; row++) {
    if (isLandmark.has(row)) continue;
    placeAmong(neighbours.of(row), map, rowOf(map, row));
    await advance();
  }
  return inUnitSquare(map);
}

/** Starting from the principal plane keeps the map's large shapes true. The jitter parts identical rows. */
function principalStart(coordinates: Matrix, rows: number[], random: Random): number[][] {
  const plane = rows.map((row) => [0, 1].map((axis) => rowOf(coordinates, row).at(axis) ?? 0));
  const radius = max(plane.flat(), Math.abs) || 1;
  return plane.map((point) => point.map((value) => (START_RADIUS * value) / radius + 0.01 * random()));
}

async function optimise(
  start: number[][],
  landmarks: number[],
  neighbours: Neighbours,
  random: Random,
  work: Work,
): Promise<number[][]> {
  const advance = work.stage('Laying out the map', EPOCHS);
  const places = new Map(landmarks.map((row, place) => [row, place]));
  const nearest = landmarks.map((row) => neighbours.of(row));
  const umap = new UMAP({ nNeighbors: NEIGHBOURS, nEpochs: EPOCHS, minDist: MIN_DISTANCE, random });
  umap.setPrecomputedKNN(
    nearest.map((some) => some.map(({ item }) => places.get(item) ?? -1)),
    nearest.map((some) => some.map(({ distance }) => Math.sqrt(distance))),
  );
  umap.initializeFit(start);
  // The library takes no start, but it moves these very arrays.
  umap.getEmbedding().forEach((point, place) => point.splice(0, 2, ...start[place]));
  while (umap.step() < EPOCHS) await advance();
  return umap.getEmbedding();
}

function placeAmong(nearest: ReturnType<Neighbours['of']>, map: Matrix, point: Float32Array): void {
  const anchor = rowOf(map, nearest[0].item);
  let total = 0;
  nearest.forEach(({ item }, rank) => {
    const other = rowOf(map, item);
    if (squaredDistance(anchor, other) > SAME_CLUSTER ** 2) return;
    const weight = 1 / (rank + 1) ** 2;
    point[0] += weight * other[0];
    point[1] += weight * other[1];
    total += weight;
  });
  point.set(point.map((value) => value / total));
}

/** Centred, and scaled alike on both axes. */
function inUnitSquare(map: Matrix): Matrix {
  const spans = [0, 1].map((axis) => {
    const [low = 0, high = 0] = extent(map.data.filter((_, i) => i % 2 === axis));
    return { middle: (low + high) / 2, size: high - low };
  });
  const size = max(spans, (span) => span.size) || 1;
  return { ...map, data: map.data.map((value, i) => 0.5 + (value - spans[i % 2].middle) / size) };
}
