import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import { surveying } from './routines';

/** The survey keeps bursts apart, so those come first. */
export async function surveyProject(project: Project, job: Job): Promise<string> {
  await refreshBursts(project, job);
  return job.run(surveying, { project: project.folder });
}
