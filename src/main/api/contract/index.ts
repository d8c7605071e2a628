// All that the window and the command line know of the engine. A field that a command prints is never renamed or removed.
import { auditContract } from '../../app/audit/contract';
import { browseContract } from '../../app/browse/contract';
import { draftContract } from '../../app/draft/contract';
import { healthContract } from '../../app/health/contract';
import { ingestContract } from '../../app/ingest/contract';
import { labelingContract } from '../../app/labeling/contract';
import { labelsContract } from '../../app/labels/contract';
import { machineContract } from '../../app/machine/contract';
import { outlineContract } from '../../app/outline/contract';
import { projectContract } from '../../app/project/contract';
import { receiveContract } from '../../app/receive/contract';
import { rehearseContract } from '../../app/rehearse/contract';
import { resultsContract } from '../../app/results/contract';
import { searchContract } from '../../app/search/contract';
import { sendContract } from '../../app/send/contract';

export const contract = {
  ...machineContract,
  ...projectContract,
  ...ingestContract,
  ...browseContract,
  ...searchContract,
  ...labelsContract,
  ...labelingContract,
  ...outlineContract,
  ...healthContract,
  ...draftContract,
  ...rehearseContract,
  ...sendContract,
  ...receiveContract,
  ...resultsContract,
  ...auditContract,
};
export type Contract = typeof contract;

export * from '../../domain/values/amounts';
export * from '../../domain/attributes/attribute';
export * from '../../domain/results/audit';
export * from '../../domain/attributes/condition';
export * from '../../domain/attributes/facet';
export * from '../../domain/items/frame';
export * from '../../domain/items/page';
export * from '../../app/labeling/contract';
export * from '../../domain/labeling/package-page';
export * from '../../domain/labeling/timing';
export * from '../../domain/labeling/worklist';
export * from '../../domain/prices/effort-fit';
export * from '../../domain/labels/box';
export * from '../../domain/labels/coverings';
export * from '../../domain/labels/mask';
export * from '../../domain/labels/mask-paths';
export * from '../../domain/labels/object-faults';
export * from '../../domain/labels/run-lengths';
export * from '../../domain/labels/flat-label';
export * from '../../domain/prices/box-count';
export * from '../../domain/labels/prediction';
export * from '../../domain/labels/task';
export * from '../../domain/values/words';
export * from '../../domain/batches/batch';
export * from '../../domain/batches/budget';
export * from '../../domain/batches/constraints';
export * from '../../domain/results/evaluation';
export * from '../../domain/items/findings';
export * from '../../domain/results/forecast';
export * from '../../domain/results/rehearsal';
export * from '../../domain/items/health';
export * from '../../app/ingest/contract';
export * from '../../domain/items/item';
export * from '../../domain/labels/label';
export * from '../../domain/labels/record';
export * from '../../domain/batches/ledger';
export * from '../../domain/machine/machine';
export * from '../../domain/machine/model';
export * from '../../app/send/contract';
export * from '../../domain/prices/pricing';
export * from '../../domain/labels/reading';
export * from '../../app/rehearse/contract';
export * from '../../domain/attributes/rule';
export * from '../../app/search/contract';
export * from '../../domain/batches/selection';
export * from '../../app/project/contract';
export * from '../../domain/values/message';
export { refusalOf } from '../../domain/values/fields';
export * from './desktop';
export { describeDuration, describeTimeLeft, finish, type Progress, type Running } from '../../domain/jobs';
export * from './place';
