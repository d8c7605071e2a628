import { asJob, asProjectJob, inWorker, routesOf } from '../routing/procedures';
import { addToProject } from './add';
import { ingestContract } from './contract';
import { tablePreviewing, unusedListing } from './routines';
import { openSample } from './sample';
import { answerSample } from './sample-answers';

const api = routesOf(ingestContract);

export const ingestRoutes = {
  openSample: api.openSample.handler(asJob((_, job, engine) => openSample(engine, job))),
  answerSample: api.answerSample.handler(asProjectJob(answerSample)),
  add: api.add.handler(asJob((request, job, engine) => addToProject(engine, request, job))),
  previewTable: api.previewTable.handler(inWorker(tablePreviewing)),
  unusedEntries: api.unusedEntries.handler(inWorker(unusedListing)),
};
