import type { ExportRequest, Sent } from '../../domain/order';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { sendBatch } from './send-batch';
import { sendDataset } from './send-dataset';
import { sendFeatures } from './send-features';

export function exportProject(
  project: Project,
  { format, ...request }: ExportRequest,
  job: Job,
): Promise<Sent> {
  if (format === 'dataset') return sendDataset(project, request.out, job);
  if (format === 'features') return sendFeatures(project, request.out, job);
  return sendBatch(project, { ...request, format }, job);
}
