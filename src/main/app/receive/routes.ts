import { asProjectJob, inProject, routesOf } from '../routing/procedures';
import { receiveContract } from './contract';
import { ledgerOf } from './ledger';
import { receiveFile, undoDelivery } from './receive';
import { writeRework } from './write-rework';

const api = routesOf(receiveContract);

export const receiveRoutes = {
  receive: api.receive.handler(asProjectJob(receiveFile)),
  undoDelivery: api.undoDelivery.handler(asProjectJob(undoDelivery)),
  ledger: api.ledger.handler(inProject(ledgerOf)),
  saveRework: api.saveRework.handler(asProjectJob(writeRework)),
};
