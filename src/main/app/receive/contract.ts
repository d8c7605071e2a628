import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Ledger, Receipt, ReceiveRequest } from '../../domain/batches/ledger';
import { job } from '../../domain/jobs';
import { Approval, LabelOutcome } from '../../domain/labels/record';
import { InProject, path, wholeNumber } from '../../domain/values/fields';

export const receiveContract = {
  receive: job(Receipt).input(ReceiveRequest),
  /** By default, the last. */
  undoDelivery: job(LabelOutcome).input(
    InProject.extend({ ...Approval.shape, delivery: wholeNumber('delivery', 1).optional() }),
  ),
  ledger: oc.input(InProject).output(Ledger),
  saveRework: job(z.object({ file: z.string(), images: z.int() })).input(
    InProject.extend({ out: path('file'), batch: z.int().optional() }),
  ),
};
