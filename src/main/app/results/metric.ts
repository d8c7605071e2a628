import { taskOf } from '../../../tasks';
import type { Metric } from '../../analysis/results/metric';
import { UserError } from '../../common/messages/errors';
import type { Database } from '../../store/database';

/** `what` starts a sentence. */
export function requireMetric(db: Database, what: string): Metric {
  const { name, metric } = taskOf(db);
  if (!metric) throw new UserError(`${what} needs a model of labelpick's own, and it has none for ${name}.`);
  return metric;
}
