import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Column, InProject } from '../../domain/fields';
import { ExportRequest, PackageContents, Sent } from '../../domain/order';
import { Status } from '../../domain/status';
import { job } from './jobs';

export const send = {
  /** Uint8 by item id: what the rules say of it, as one of `VERDICTS`. It is empty without rules. */
  verdicts: oc.input(InProject).output(Column),
  packageContents: oc
    .input(ExportRequest.pick({ project: true, batch: true, examples: true }))
    .output(PackageContents),
  export: job(Sent).input(ExportRequest),
  cancelBatch: job(Status).input(InProject.extend({ batch: z.int() })),
};
