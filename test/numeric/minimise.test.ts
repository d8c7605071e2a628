import { expect, test } from 'vitest';
import { minimise } from '../../src/main/compute/minimise';

// At a curvature just under 2, the first step lands opposite the start, and hardly lower.
test.each([0.1, 1, 1.999998, 3.999996, 50])(
  'it finds the bottom of a bowl of curvature %f',
  async (curvature) => {
    const slopeAt = async ([x]) => ({
      value: 1 + (curvature / 2) * (x - 3) ** 2,
      gradient: Float32Array.of(curvature * (x - 3)),
    });
    expect((await minimise(slopeAt, Float32Array.of(0)))[0]).toBeCloseTo(3, 2);
  },
);
