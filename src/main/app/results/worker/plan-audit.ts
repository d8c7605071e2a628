import { planAudit, type AuditPlan, type AuditWishes } from '../../../analysis/results/audit-plan';
import type { Work } from '../../../common/control/work';
import { describeLabel } from '../../../domain/labels/label';
import { burstNumbers } from '../../../store/bursts';
import { itemsWithIds } from '../../../store/items';
import { chosenByStrategies } from '../../../store/picks';
import { requiringModel, testImages } from './project-model';

/** The model's word on each item, and the audit that it needs. */
export function freezeModel(
  { project, ids, ...wishes }: AuditWishes & { project: string; ids: number[] },
  work: Work,
): Promise<AuditPlan & { names: string[] }> {
  return requiringModel(
    project,
    work,
    async ({ project: { db }, examples, study, items, names, featuresOf }) => {
      const [chosen, test] = [
        chosenByStrategies(db),
        testImages(db).filter(({ label }) => names.includes(describeLabel(label))),
      ];
      const known = {
        examples,
        study,
        isChosen: items.map(({ id }) => chosen.has(id)),
        test: {
          features: await featuresOf(test),
          classes: Int32Array.from(test, ({ label }) => names.indexOf(describeLabel(label))),
          classCount: names.length,
          bursts: burstNumbers(db, test),
        },
      };
      const population = await featuresOf(itemsWithIds(db, ids));
      return { ...(await planAudit(known, population, wishes, work)), names };
    },
  );
}
