import { dot } from './matrix';

export interface Slope {
  value: number;
  gradient: Float32Array;
}

interface Step {
  moved: Float32Array;
  /** How the gradient changed on the way. */
  bent: Float32Array;
  curvature: number;
}

const REMEMBERED_STEPS = 8;
const MOST_STEPS = 200;
const MOST_HALVINGS = 12;
/**
 * It stops when a step gains, and its slope promised, less than these shares of the value. A step that jumps
 * right across the valley gains as little, but promised more.
 */
const TOLERANCE = { gained: 1e-5, promised: 1e-2 };

/** L-BFGS (Liu, Nocedal 1989) for a smooth convex function whose curvature is of the order of 1. */
export async function minimise(
  slopeAt: (point: Float32Array) => Promise<Slope>,
  start: Float32Array,
): Promise<Float32Array> {
  let here = { point: start, ...(await slopeAt(start)) };
  const history: Step[] = [];

  for (let step = 0; step < MOST_STEPS; step++) {
    const uphill = newtonDirection(here.gradient, history);
    let next = here;
    for (let halvings = 0; !(next.value < here.value); halvings++) {
      if (halvings === MOST_HALVINGS) return here.point;
      const point = addScaled(here.point.slice(), -(0.5 ** halvings), uphill);
      next = { point, ...(await slopeAt(point)) };
    }
    const [gained, promised] = [here.value - next.value, dot(here.gradient, uphill)].map(
      (fall) => fall / Math.abs(here.value),
    );
    if (gained < TOLERANCE.gained && promised < TOLERANCE.promised) return next.point;

    const moved = addScaled(next.point.slice(), -1, here.point);
    const bent = addScaled(next.gradient.slice(), -1, here.gradient);
    const curvature = dot(moved, bent);
    if (curvature > 0) history.unshift({ moved, bent, curvature });
    history.splice(REMEMBERED_STEPS);
    here = next;
  }
  return here.point;
}

/** The gradient times the inverse Hessian that the steps imply. The newest step is the first. */
function newtonDirection(gradient: Float32Array, history: Step[]): Float32Array {
  const direction = gradient.slice();
  const shares = history.map(({ moved, bent, curvature }) => {
    const share = dot(moved, direction) / curvature;
    addScaled(direction, -share, bent);
    return share;
  });
  const newest = history.at(0);
  if (newest) addScaled(direction, newest.curvature / dot(newest.bent, newest.bent) - 1, direction);
  for (let age = history.length - 1; age >= 0; age--) {
    const { moved, bent, curvature } = history[age];
    addScaled(direction, shares[age] - dot(bent, direction) / curvature, moved);
  }
  return direction;
}

function addScaled(sum: Float32Array, factor: number, values: Float32Array): Float32Array {
  for (let i = 0; i < sum.length; i++) sum[i] += factor * values[i];
  return sum;
}
