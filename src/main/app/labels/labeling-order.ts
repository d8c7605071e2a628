import { DEFAULT_BLOCK_SIZE } from '../../domain/batches/selection';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { surveying } from '../health/routines';
import { labelingOrder } from './routines';

export async function orderToLabel({ folder }: Project, job: Job): Promise<number[]> {
  await job.run(surveying, { project: folder });
  return job.run(labelingOrder, { project: folder, blockSize: DEFAULT_BLOCK_SIZE });
}
