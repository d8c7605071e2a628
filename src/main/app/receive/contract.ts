import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Ledger, Receipt, ReceiveRequest } from '../../domain/batches/ledger';
import { job } from '../../domain/jobs';
import { Approval, LabelOutcome } from '../../domain/labels/record';
import { EffortFit } from '../../domain/prices/effort-fit';
import { InProject, path, wholeNumber } from '../../domain/values/fields';

export const receiveContract = {
  receive: job(Receipt).input(ReceiveRequest),
  /** By default, the last. */
  undoDelivery: job(LabelOutcome).input(
    InProject.extend({ ...Approval.shape, delivery: wholeNumber('delivery', 1).optional() }),
  ),
  /** One that was undone counts again. Its file is not needed. */
  restoreDelivery: job(LabelOutcome).input(
    InProject.extend({ ...Approval.shape, delivery: wholeNumber('delivery', 1) }),
  ),
  ledger: oc.input(InProject).output(Ledger),
  /** Null until enough images of batches have been labeled singly and timed. */
  effortFit: job(EffortFit.nullable()).input(InProject),
  saveRework: job(z.object({ file: z.string(), images: z.int() })).input(
    InProject.extend({ out: path('file'), batch: z.int().optional() }),
  ),
};
