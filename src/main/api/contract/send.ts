import { z } from 'zod';
import { InProject } from '../../domain/fields';
import { ExportRequest, Sent } from '../../domain/order';
import { Status } from '../../domain/status';
import { job } from './jobs';

export const send = {
  export: job(Sent).input(ExportRequest),
  cancelBatch: job(Status).input(InProject.extend({ batch: z.int() })),
};
