import type { ExportRequest, Sent } from '../../domain/order';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { sendBatch } from './send-batch';
import { sendDataset } from './send-dataset';

export function exportProject(
  project: Project,
  { format, ...request }: ExportRequest,
  job: Job,
): Promise<Sent> {
  return format === 'dataset'
    ? sendDataset(project, request.out, job)
    : sendBatch(project, { ...request, format }, job);
}
