import { asProjectJob, inProject, type Routes } from '../routing/procedures';
import type { receiveContract } from './contract';
import { effortFitOf } from './effort';
import { ledgerOf } from './ledger';
import { receiveFile, restoreDelivery, undoDelivery } from './receive';
import { writeRework } from './write-rework';

export const receiveRoutes: Routes<typeof receiveContract> = {
  receive: asProjectJob(receiveFile),
  undoDelivery: asProjectJob(undoDelivery),
  restoreDelivery: asProjectJob(restoreDelivery),
  ledger: inProject(ledgerOf),
  effortFit: asProjectJob(effortFitOf),
  saveRework: asProjectJob(writeRework),
};
