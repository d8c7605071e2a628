import { taskOf } from '../../../tasks';
import type { Metric } from '../../analysis/results/metric';
import { UserError } from '../../common/messages/errors';
import { classesOf, type Label } from '../../domain/labels/label';
import { extractorOf } from '../../sources/features/extractor-choice';
import type { Database } from '../../store/database';

/** How the project's own model is judged. */
export interface ModelTerms {
  metric: string;
  /** How right a label is to an audit, from 0 to 1. */
  credit: (truth: Label, given: Label) => number;
  hasPartCredit: boolean;
}

export function termsOfTask(db: Database): ModelTerms {
  const task = taskOf(db);
  if (task.objects)
    return {
      metric: task.objects.metric,
      credit: (truth, given) => Number(task.agreement(truth, given) >= task.passMark),
      hasPartCredit: false,
    };
  const { words, credit, hasPartCredit } = task.metric;
  return {
    metric: words.name,
    credit: (truth, given) => credit(classesOf(truth), classesOf(given)),
    hasPartCredit,
  };
}

/** Undefined if it can have no model. One that finds objects reads DINOv2's patches, which other features do without. */
export function modelTermsOf(db: Database): ModelTerms | undefined {
  return taskOf(db).objects && extractorOf(db)?.kind !== 'dinov2' ? undefined : termsOfTask(db);
}

/** `what` starts a sentence. */
export function requireModelTerms(db: Database, what: string): ModelTerms {
  const terms = modelTermsOf(db);
  if (terms) return terms;
  const text = `${what} needs a model of labelpick's own, and for ${taskOf(db).name} that needs DINOv2's features.`;
  throw new UserError({ text, remedy: 'useDinov2' });
}

/** That of a task whose labels are of whole images. */
export function requireMetric(db: Database, what: string): Metric {
  const { name, metric } = taskOf(db);
  if (!metric) throw new UserError(`${what} is for labels of whole images, and this project's are ${name}.`);
  return metric;
}
