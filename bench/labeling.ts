// Labeling in the real window, and in a package's page. Name parts to run only those: npm run bench:labeling -- keys
import { countKeys } from './labeling/keys';
import { timePageOpening } from './labeling/page';
import { timeScreens } from './labeling/screens';
import { runParts } from './support/parts';

// A part that measures other features names them.
process.env.LABELPICK_FEATURES = 'builtin';

await runParts({ keys: countKeys, screens: timeScreens, page: timePageOpening });
