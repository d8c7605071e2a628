import { expect, onTestFinished, test, vi } from 'vitest';
import { inTurn, rest, wake } from '../../src/main/worker/resting';
import { Worker } from '../../src/main/worker/worker';

test('an idle child ends between two routines, unless it has been used again', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const [idle, used] = [new Worker('model', process.env), new Worker('model', process.env)];
  onTestFinished(() => {
    vi.useRealTimers();
    return Promise.all([idle.kill(), used.kill()]);
  });
  const owner = {};
  await inTurn(async () => {
    rest(idle, {});
    rest(used, owner);
    await vi.runAllTimersAsync();
    expect(idle.process.killed).toBe(false);
    rest(wake(owner), owner);
  });
  await inTurn(async () => expect(idle.process.signalCode).toBe('SIGKILL'));
  expect([wake(owner), used.process.killed]).toEqual([used, false]);
});
