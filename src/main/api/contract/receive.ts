import { oc } from '@orpc/contract';
import { z } from 'zod';
import { InProject, path, wholeNumber } from '../../domain/fields';
import { Approval, Outcome } from '../../domain/label';
import { Ledger, Receipt, ReceiveRequest } from '../../domain/ledger';
import { job } from './jobs';

export const receive = {
  receive: job(Receipt).input(ReceiveRequest),
  /** By default, the last. */
  undoDelivery: job(Outcome).input(
    InProject.extend({ ...Approval.shape, delivery: wholeNumber('delivery', 1).optional() }),
  ),
  ledger: oc.input(InProject).output(Ledger),
  saveRework: job(z.object({ file: z.string(), images: z.int() })).input(
    InProject.extend({ out: path('file'), batch: z.int().optional() }),
  ),
};
