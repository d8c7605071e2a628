import { taskOf } from '../../../tasks';
import type { Database } from '../../store/database';
import { auditPlanning } from '../audit/routines';
import { quickGuessing } from '../labeling/routines';
import * as ofObjects from '../objects/routines';
import { curveFitting, evaluating, guessing, modelWriting, predictionWriting } from './routines';

const OF_WHOLE_IMAGES = {
  evaluating,
  curveFitting,
  guessing,
  quickGuessing,
  auditPlanning,
  predictionWriting,
  modelWriting,
};

const OF_OBJECTS: typeof OF_WHOLE_IMAGES = {
  evaluating: ofObjects.objectScoring,
  curveFitting: ofObjects.objectCurveFitting,
  guessing: ofObjects.objectGuessing,
  quickGuessing: ofObjects.quickObjectGuessing,
  auditPlanning: ofObjects.objectAuditPlanning,
  predictionWriting: ofObjects.objectWriting,
  modelWriting: ofObjects.objectModelWriting,
};

/** All that is asked of a project's own model, which reads either one row for each image or its patches. */
export function modelRoutines(db: Database): typeof OF_WHOLE_IMAGES {
  return taskOf(db).objects ? OF_OBJECTS : OF_WHOLE_IMAGES;
}
