import { TASK_TRAITS, type LearningCurve, type Message, type Status } from '../../main/api/contract';
import { useBackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';

export interface Learning {
  /** How the accuracy grows with labels. Null if there are too few, or if they are tags or boxes. */
  curve: LearningCurve | null | undefined;
  failure: Message | undefined;
}

export function useCurve({ project, revision, pool, pending, task }: Status): Learning {
  const { isSingle } = TASK_TRAITS[task];
  const { result, failure } = useBackgroundJob({
    key: [revision, pool, pending].join(),
    enabled: useJobs().running === null && isSingle,
    start: (call) => api.learningCurve({ project }, call),
  });
  return { curve: isSingle ? result : null, failure };
}
