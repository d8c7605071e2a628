// From format 2. It calls none of the store's own code, which will change while this must not.
import type { Database } from '../../database';
import { ANSWERS } from './answers';
import { AUDITS } from './audits';
import { BURSTS } from './bursts';
import { CLASS_NUMBERS } from './class-numbers';
import { moveFeatures } from './features';
import { FORECASTS } from './forecasts';
import { LABELING } from './labeling';
import { typeLabels } from './labels';
import { MESSAGES } from './messages';
import { PREDICTION_SOURCES } from './prediction-sources';
import { PREDICTIONS } from './predictions';
import { REPEATS } from './repeats';
import { ROLES } from './roles';
import { SENDING } from './sending';
import { TASK_CHANGES } from './task-changes';
import { UNDONE } from './undone';

export function toFormat3(db: Database): void {
  moveFeatures(db);
  for (const changes of [
    BURSTS,
    AUDITS,
    SENDING,
    ANSWERS,
    ROLES,
    CLASS_NUMBERS,
    PREDICTIONS,
    MESSAGES,
    PREDICTION_SOURCES,
    FORECASTS,
    REPEATS,
    LABELING,
    TASK_CHANGES,
    UNDONE,
  ])
    db.exec(changes);
  typeLabels(db);
}
