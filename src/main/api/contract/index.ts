// All that the window and the command line know of the engine. A field that a command prints is never renamed or removed.
import { browse } from './browse';
import { draft } from './draft';
import { health } from './health';
import { ingest } from './ingest';
import { labels } from './labels';
import { machine } from './machine';
import { project } from './project';
import { receive } from './receive';
import { rehearse } from './rehearse';
import { results } from './results';
import { search } from './search';
import { send } from './send';

export const contract = {
  ...machine,
  ...project,
  ...ingest,
  ...browse,
  ...search,
  ...labels,
  ...health,
  ...draft,
  ...rehearse,
  ...send,
  ...receive,
  ...results,
};
export type Contract = typeof contract;

export * from '../../domain/amounts';
export * from '../../domain/attribute';
export * from '../../domain/audit';
export * from '../../domain/condition';
export * from '../../domain/facet';
export * from '../../domain/frame';
export * from '../../domain/box';
export * from '../../domain/box-count';
export * from '../../domain/prediction';
export * from '../../domain/task';
export * from '../../domain/batch';
export * from '../../domain/constraints';
export * from '../../domain/evaluation';
export * from '../../domain/filter';
export * from '../../domain/forecast';
export * from '../../domain/health';
export * from '../../domain/ingest';
export * from '../../domain/item';
export * from '../../domain/label';
export * from '../../domain/ledger';
export * from '../../domain/machine';
export * from '../../domain/model';
export * from '../../domain/order';
export * from '../../domain/pricing';
export * from '../../domain/reading';
export * from '../../domain/rehearsal';
export * from '../../domain/rule';
export * from '../../domain/search';
export * from '../../domain/selection';
export * from '../../domain/status';
export * from './desktop';
export { describeDuration, describeTimeLeft, finish, type Progress, type Running } from './jobs';
export * from './place';
