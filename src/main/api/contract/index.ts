// All that the window and the command line know of the engine. A released field is never renamed or removed.
import { analysis } from './analysis';
import { batches } from './batches';
import { items } from './items';
import { machine } from './machine';
import { project } from './project';
import { vendors } from './vendors';

export const contract = { ...machine, ...project, ...items, ...batches, ...analysis, ...vendors };
export type Contract = typeof contract;

export type * from './analysis';
export { FINDINGS, REHEARSED_BY_DEFAULT } from './analysis';
export type * from './batches';
export { DEFAULT_BLOCK_SIZE, DEFAULT_EFFORT, DEFAULT_SEED, SelectRequest } from './batches';
export * from './desktop';
export type * from './items';
export { describeDuration, describeTimeLeft, finish, type Progress, type Running } from './jobs';
export type * from './machine';
export * from './place';
export type * from './project';
export type * from './vendors';
export { DEFAULT_EXAMPLES, VENDOR_FORMATS } from './vendors';
