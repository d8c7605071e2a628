// Times the built product. Name parts to run only those: npm run bench:speed -- proxies
import { availableParallelism, cpus } from 'node:os';
import { timeDinov2 } from './speed/dinov2';
import { timeDulo } from './speed/dulo';
import { timeFacility } from './speed/facility';
import { timeBatches, timeCrowds } from './speed/growth';
import { timeImport } from './speed/import';
import { timeLargeFiles } from './speed/large-files';
import { timePhotos } from './speed/photos';
import { timeProxies } from './speed/proxies';
import { timeRehearsal } from './speed/rehearsal';
import { timeReopening } from './speed/reopen';
import { timeClasses, timeScale } from './speed/scale';
import { timeSearch } from './speed/search';
import { timeTiny } from './speed/tiny';
import { timeVideo } from './speed/video';
import { timeWindow } from './speed/window';
import { runParts } from './support/parts';

const PARTS: Record<string, () => Promise<void>> = {
  dulo: timeDulo,
  proxies: timeProxies,
  facility: timeFacility,
  dinov2: timeDinov2,
  photos: timePhotos,
  tiny: timeTiny,
  video: timeVideo,
  import: timeImport,
  search: timeSearch,
  scale: timeScale,
  classes: timeClasses,
  crowds: timeCrowds,
  batches: timeBatches,
  files: timeLargeFiles,
  window: timeWindow,
  reopen: timeReopening,
  rehearsal: timeRehearsal,
};

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
// A part that measures other features names them.
process.env.LABELPICK_FEATURES = 'builtin';

await runParts(PARTS);
