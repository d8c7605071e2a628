// Whether what labelpick says of its model is true. Name parts to run only those: npm run bench:results -- audits
import { createWork } from '../src/main/common/control/work';
import { startBackend } from '../src/main/compute/backend/start';
import { installDinov2 } from '../src/main/features/dinov2/install';
import { measureAudits } from './results/audits';
import { measureBursts } from './results/bursts';
import { compareExportedModels } from './results/exported-model';
import { measureForecasts } from './results/forecasts';
import { measureGains } from './results/gains';
import { measureIntervals } from './results/intervals';
import { compareLargerModel } from './results/larger-model';
import { measureRehearsals } from './results/rehearsals';
import { timeResults } from './results/speed';
import { runParts } from './support/parts';

const PARTS: Record<string, () => Promise<void>> = {
  gains: measureGains,
  base: compareLargerModel,
  intervals: measureIntervals,
  audits: measureAudits,
  bursts: measureBursts,
  forecasts: measureForecasts,
  rehearsals: measureRehearsals,
  model: compareExportedModels,
  speed: timeResults,
};

await startBackend();
await installDinov2(undefined, createWork());
await runParts(PARTS);
