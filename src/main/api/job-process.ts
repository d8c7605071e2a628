// The entry of the process that runs one task at a time for a JobRunner.
import { codeOf, explain, UserError } from '../common/errors';
import { createWork } from '../common/work';
import { gpuEvents } from '../compute/gpu-events';
import { runTaskHere } from '../workflow/tasks';
import type { FromJob, ToJob } from './job-messages';

function send(message: FromJob): void {
  process.send?.(message);
}

process.on('message', ({ name, input }: ToJob) => {
  const work = createWork((progress) => send({ type: 'progress', progress }));
  runTaskHere(name, input, work, (piece) => send({ type: 'piece', piece })).then(
    (output) => send({ type: 'done', output }),
    (error: unknown) =>
      send({
        type: 'failed',
        message: explain(error),
        stack: error instanceof Error ? error.stack : undefined,
        code: codeOf(error),
        expected: error instanceof UserError,
      }),
  );
});
gpuEvents.on('using', (inUse) => send({ type: 'gpu', inUse }));
gpuEvents.on('failed', (message) => send({ type: 'failed', message }));
process.on('disconnect', () => process.exit());
// Ctrl+C reaches every process of the terminal. The parent decides what it means.
process.on('SIGINT', () => {});
