import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useNativeProducts } from '../../src/main/compute/backend/native-products';
import { startBackend } from '../../src/main/compute/backend/start';
import { seeded } from '../../src/main/compute/random';
import { backEndResults, expectAgreement } from '../support/agreement';
import { lacking } from '../support/lacking';
import { largestDifference } from '../support/numbers';

const { name: own } = await startBackend();

test('the back end in use is the one that is asked for and reported', ({ skip }) => {
  expect(tf.getBackend()).toBe(own);
  if (process.env.LABELPICK_BACKEND === 'wasm') expect(own).toBe('wasm');
  else if (own !== 'tensorflow') skip(lacking('Native TensorFlow needs "npx labelpick setup tensorflow".'));
});

// TensorFlow.js calls its plain JavaScript "cpu".
test.each(['wasm', 'cpu'].filter((other) => other !== own))('it agrees with %s', async (other) => {
  onTestFinished(() => tf.setBackend(own));
  const results = await backEndResults();
  expect(await tf.setBackend(other)).toBe(true);
  expectAgreement(results, await backEndResults());
  expect(tf.getBackend()).toBe(other);
});

test('wasm leaves its large products to ONNX Runtime, with the same result', async () => {
  onTestFinished(() => tf.setBackend(own));
  const ownProduct = vi.spyOn(tf.getKernel(tf.BatchMatMul, 'wasm'), 'kernelFunc');
  await useNativeProducts();
  async function productOn(backEnd, rows) {
    await tf.setBackend(backEnd);
    const random = seeded(rows);
    const factor = (...shape) => tf.tensor(Float32Array.from({ length: shape[0] * shape[1] }, random), shape);
    return tf.tidy(() => tf.matMul(factor(rows, 37), factor(37, 53)).dataSync().slice());
  }
  expect(largestDifference(await productOn('wasm', 301), await productOn('cpu', 301))).toBeLessThan(1e-4);
  expect(ownProduct).not.toHaveBeenCalled();
  expect(largestDifference(await productOn('wasm', 3), await productOn('cpu', 3))).toBeLessThan(1e-4);
  expect(ownProduct).toHaveBeenCalledOnce();
});
