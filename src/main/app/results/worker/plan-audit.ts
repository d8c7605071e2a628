import { bestAuditSize, expectedSaving, surestFirst } from '../../../analysis/results/certificate';
import type { Work } from '../../../common/work';
import { valuesAt } from '../../../compute/matrix';
import { itemsWithIds } from '../../../store/items';
import { predictItems, requiringModel } from './project-model';

export interface AuditPlan {
  names: string[];
  /** The population, the surest first, and the model's class for each. */
  ids: number[];
  classes: Int32Array;
  size: number;
  saves: number;
}

/** The model's word on each item, and how many of them to audit unless `size` says so. */
export function planAudit(
  request: { project: string; ids: number[]; allowance: number; size: number | undefined },
  work: Work,
): Promise<AuditPlan> {
  const { ids, allowance } = request;
  return requiringModel(request.project, work, async (model) => {
    const { classes, confidences, margins } = await predictItems(
      model,
      itemsWithIds(model.project.db, ids),
      work,
    );
    const order = surestFirst(margins);
    const [terms, chances] = [{ population: ids.length, allowance }, valuesAt(confidences, order)];
    const size = request.size ?? bestAuditSize(terms, chances);
    return {
      names: model.names,
      ids: order.map((row) => ids[row]),
      classes: Int32Array.from(order, (row) => classes[row]),
      size,
      saves: expectedSaving(terms, size, chances),
    };
  });
}
