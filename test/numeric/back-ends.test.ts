import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { expect, onTestFinished, test } from 'vitest';
import { startBackend } from '../../src/main/compute/backend/start';
import { backEndResults, expectAgreement } from '../support/agreement';
import { lacking } from '../support/lacking';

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
