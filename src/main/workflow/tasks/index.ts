import type { Work } from '../../common/work';

/**
 * The heavy steps, which run in a process of their own and write nothing of a project but its cache.
 * They load on demand, since TensorFlow.js takes a second to start.
 */
export const TASKS = {
  device: async () => (await import('./report-device')).reportDevice,
  index: async () => (await import('./index-folder')).indexFolder,
  pack: async () => (await import('./pack-images')).packImages,
  rank: async () => (await import('./rank-pool')).rankPool,
  unpackSample: async () => (await import('./unpack-sample')).unpackSample,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

export type RunTask = <Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  work: Work,
) => Promise<TaskOutput<Name>>;

/** Work that can hand its heavy steps on. */
export interface Job extends Work {
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>;
}

export function createJob(runTask: RunTask, work: Work): Job {
  return { ...work, run: (name, input) => runTask(name, input, work) };
}

export async function runTaskHere<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  work: Work,
): Promise<TaskOutput<Name>> {
  // TypeScript cannot follow that the name, the input and the output belong together.
  const task = (await TASKS[name]()) as (input: unknown, work: Work) => Promise<TaskOutput<Name>>;
  return task(input, work);
}
