import { asProjectJob, type Routes } from '../routing/procedures';
import { guessBatch, guessImage } from './batch-guesses';
import type { labelingContract } from './contract';
import { saveAnswers, takeAnswersBack } from './own-answers';
import { takeBatch } from './take-batch';
import { worklistFor } from './worklists';

export const labelingRoutes: Routes<typeof labelingContract> = {
  takeBatch: asProjectJob(takeBatch),
  worklist: asProjectJob(worklistFor),
  guessBatch: asProjectJob(guessBatch),
  guessImage: asProjectJob(guessImage),
  saveAnswers: asProjectJob(saveAnswers),
  takeAnswersBack: asProjectJob(takeAnswersBack),
};
