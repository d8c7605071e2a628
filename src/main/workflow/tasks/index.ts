import type { Work } from '../../common/work';

/**
 * The heavy steps, which run in a process of their own and write nothing of a project but its cache.
 * They load on demand, since TensorFlow.js takes a second to start.
 */
export const TASKS = {
  compare: async () => (await import('./compare-batch')).compareBatch,
  device: async () => (await import('./report-device')).reportDevice,
  importRows: async () => (await import('./import-features')).importRows,
  index: async () => (await import('./index-folder')).indexFolder,
  labelingOrder: async () => (await import('./order-for-labeling')).orderForLabeling,
  map: async () => (await import('./map-pool')).mapPool,
  pack: async () => (await import('./pack-images')).packImages,
  quote: async () => (await import('./quote-items')).quoteItems,
  rank: async () => (await import('./rank-pool')).rankPool,
  rehearse: async () => (await import('./rehearse-on-labels')).rehearseOnLabels,
  survey: async () => (await import('./survey-pool')).surveyPool,
  unpackSample: async () => (await import('./unpack-sample')).unpackSample,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
/** A part of its result that a task delivers before it ends. */
export type TaskPiece<Name extends TaskName> =
  Parameters<Task<Name>> extends [unknown, Work, (piece: infer Piece) => void] ? Piece : never;

/** Those that use the TensorFlow.js back end. */
export const COMPUTING_TASKS: TaskName[] = [
  'compare',
  'device',
  'labelingOrder',
  'map',
  'quote',
  'rank',
  'rehearse',
  'survey',
];

export type RunTask = <Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  work: Work,
  receive?: (piece: TaskPiece<Name>) => void,
) => Promise<TaskOutput<Name>>;

/** Work that can hand its heavy steps on. */
export interface Job extends Work {
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    receive?: (piece: TaskPiece<Name>) => void,
  ): Promise<TaskOutput<Name>>;
}

export function createJob(runTask: RunTask, work: Work): Job {
  return { ...work, run: (name, input, receive) => runTask(name, input, work, receive) };
}

export async function runTaskHere(
  name: TaskName,
  input: unknown,
  work: Work,
  deliver: (piece: unknown) => void,
): Promise<unknown> {
  // TypeScript cannot follow that the name and the input belong together.
  const task = (await TASKS[name]()) as (
    input: unknown,
    work: Work,
    deliver: (piece: unknown) => void,
  ) => Promise<unknown>;
  return task(input, work, deliver);
}
