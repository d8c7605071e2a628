// How much better than random each strategy's batch is. Results are kept, so it can be stopped and resumed.
// Name parts to do only those, and a strategy that has changed to run it again: npm run bench:quality -- photographs auto
import { createWork } from '../src/main/common/control/work';
import { startBackend } from '../src/main/compute/backend/start';
import { installDinov2 } from '../src/main/features/dinov2/install';
import { writeBuiltInPage } from './quality/pages/built-in';
import { writeFeaturesPage } from './quality/pages/features';
import { writeJunkPage } from './quality/pages/junk';
import { writePhotographsPage } from './quality/pages/photographs';
import { writeRivalsPage } from './quality/pages/rivals';
import { writeStepsPage } from './quality/pages/steps';
import { writeStudiesPage } from './quality/pages/studies';
import { forget } from './quality/results';

const PARTS = {
  photographs: writePhotographsPage,
  features: writeFeaturesPage,
  'built-in': writeBuiltInPage,
  junk: writeJunkPage,
  steps: writeStepsPage,
  rivals: writeRivalsPage,
  studies: writeStudiesPage,
};

const named = process.argv.slice(2);
for (const name of named) if (!(name in PARTS)) forget(name);
await startBackend();
await installDinov2(undefined, createWork());
for (const [name, write] of Object.entries(PARTS))
  if (named.includes(name) || !named.some((other) => other in PARTS)) console.log(await write());
