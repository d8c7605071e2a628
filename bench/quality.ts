// How much better than random each strategy's batch is. Results are kept, so it can be stopped and resumed.
// After changing a strategy, name it to run it again: npm run bench:quality -- auto
import { createWork } from '../src/main/common/work';
import { startBackend } from '../src/main/compute/backend';
import { installDinov2 } from '../src/main/features/dinov2/install';
import { ABLATIONS, BLOCKS, MAIN, OTHER_TARGETS, PRETRAINED, runsOf } from './quality/plan';
import { writePretrainedReport, writeReport } from './quality/report';
import { forget } from './quality/results';
import { perform } from './quality/runs';

for (const changed of process.argv.slice(2)) forget(changed);
await startBackend();
await perform([...MAIN, ...ABLATIONS, ...OTHER_TARGETS].flatMap(runsOf));
console.log(await writeReport());

// One process, since the model takes every core.
await installDinov2(undefined, createWork());
await perform([...PRETRAINED, BLOCKS].flatMap(runsOf), 1);
console.log(await writePretrainedReport());
