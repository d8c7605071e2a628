// Times every back end and ONNX provider that starts, each in a process of its own, and does all work twice to
// see that it repeats.
// With --tiny, the work is small enough for an emulated GPU. That checks the bundle, and its times mean nothing.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { intersection } from 'd3-array';
import { size } from '../../src/main/common/messages/words';
import { modelEnvironment, nativeEnvironment } from '../../src/main/compute/backend/environment';
import { findGpuProviders } from '../../src/main/features/onnx/providers';
import { report } from '../speed/report';
import type { Outcome, Timing } from './outcome';

const BACK_ENDS = ['wasm', 'cpu', 'tensorflow', 'webgpu'];

async function runIn(entry: string, env: NodeJS.ProcessEnv): Promise<Outcome> {
  const child = fork(join(import.meta.dirname, `${entry}.mjs`), process.argv.slice(2), {
    env,
    stdio: ['ignore', 'ignore', process.env.LABELPICK_DEBUG ? 'inherit' : 'ignore', 'ipc'],
  });
  let outcome: Outcome | undefined;
  child.on('message', (message: Outcome) => (outcome = message));
  const [status, signal] = await once(child, 'close');
  return outcome ?? { problem: `its process ended (${signal ?? status})` };
}

const firstBatches = new Map<string, number[]>();
const timed: string[] = [];

function print(name: string, outcome: Outcome): void {
  if ('problem' in outcome) return console.log(`\n${name}: not run. ${outcome.problem}`);
  timed.push(outcome.device);
  console.log(`\n${outcome.device}`);
  for (const timing of outcome.timings) {
    const notes = [timing.repeats ? 'repeats' : 'DOES NOT REPEAT', timing.note ?? agreementOf(timing)];
    report(`  ${timing.work}`, timing.seconds, notes.filter(Boolean).join('; '));
  }
  if (outcome.peakBytes) console.log(`  Its buffers took ${size(outcome.peakBytes)} at their peak.`);
}

function agreementOf({ work, batch = [] }: Timing): string {
  const first = firstBatches.get(work);
  if (first) return `${intersection(first, batch).size} picks are also the first back end's`;
  firstBatches.set(work, batch);
  return '';
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of BACK_ENDS) {
  const env = { ...nativeEnvironment(), LABELPICK_BACKEND: name, TIMED_DEVICES: JSON.stringify(timed) };
  print(name, await runIn('back-end', env));
}
for (const name of ['cpu', ...(await findGpuProviders())])
  print(
    `ONNX Runtime on ${name}`,
    await runIn('provider', { ...modelEnvironment(), LABELPICK_PROVIDER: name }),
  );
