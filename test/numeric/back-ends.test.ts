import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { expect, onTestFinished, test } from 'vitest';
import { startBackend } from '../../src/main/compute/backend';
import { backEndResults, expectAgreement } from '../support/agreement';

test('the back end in use is the one that is reported', async () => {
  expect((await startBackend()).name).toBe(process.env.LABELPICK_BACKEND);
  expect(tf.getBackend()).toBe(process.env.LABELPICK_BACKEND);
});

test("it agrees with wasm, and with TensorFlow.js's plain JavaScript", async () => {
  onTestFinished(() => tf.setBackend(process.env.LABELPICK_BACKEND));
  const own = await backEndResults();
  for (const other of ['wasm', 'cpu']) {
    expect(await tf.setBackend(other)).toBe(true);
    expectAgreement(own, await backEndResults());
  }
});
