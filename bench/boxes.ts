// What selection saves where the labels are boxes. Name parts to run only those: npm run bench:boxes -- costs
import { createWork } from '../src/main/common/control/work';
import { startBackend } from '../src/main/compute/backend/start';
import { installDinov2 } from '../src/main/features/dinov2/install';
import { measureCosts } from './boxes/costs';
import { trainDetectors } from './boxes/detector';
import { measureGains, measureTags } from './boxes/gains';
import { timeRegions } from './boxes/scale';
import { runParts } from './support/parts';

await startBackend();
await installDinov2(undefined, createWork());
await runParts({
  gains: measureGains,
  tags: measureTags,
  costs: measureCosts,
  detector: trainDetectors,
  scale: timeRegions,
});
