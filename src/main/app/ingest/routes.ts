import { asJob, asProjectJob, inWorker, type Routes } from '../routing/procedures';
import { addToProject } from './add';
import type { ingestContract } from './contract';
import { tablePreviewing, unusedListing } from './routines';
import { openSample } from './sample';
import { answerSample } from './sample-answers';

export const ingestRoutes: Routes<typeof ingestContract> = {
  openSample: asJob((_, job, engine) => openSample(engine, job)),
  answerSample: asProjectJob(answerSample),
  add: asJob((request, job, engine) => addToProject(engine, request, job)),
  previewTable: inWorker(tablePreviewing),
  unusedEntries: inWorker(unusedListing),
};
