import { expect, test } from 'vitest';
import { JobRunner, wasStopped } from '../../src/renderer/engine/runner';

/** A job that reports its name, and ends when it is told to, whether or not it was stopped. */
function jobNamed(name) {
  let end;
  const ending = new Promise((resolve) => (end = resolve));
  async function* events() {
    yield { stage: name };
    await ending;
    return name;
  }
  return { start: async () => events(), end };
}

test('a job takes the place of the last, whose late end gives no result and leaves the progress alone', async () => {
  const [runner, first, second] = [new JobRunner(), jobNamed('first'), jobNamed('second')];
  const firstEnded = runner.run(first.start).catch(wasStopped);
  await expect.poll(() => runner.progress.value?.stage).toBe('first');
  const secondEnded = runner.run(second.start);
  await expect.poll(() => runner.progress.value?.stage).toBe('second');

  first.end();
  expect([await firstEnded, runner.progress.value.stage]).toEqual([true, 'second']);
  second.end();
  expect([await secondEnded, runner.progress.value]).toEqual(['second', null]);
});

test('a failure is no stop', async () => {
  const failing = new JobRunner().run(() => Promise.reject(new Error('It broke.')));
  expect(await failing.catch(wasStopped)).toBe(false);
});
