import { auditedHead, planAudit, type AuditPlan, type AuditWishes } from '../../../analysis/audit/audit-plan';
import type { Work } from '../../../common/control/work';
import { classesOf, type Label } from '../../../domain/labels/label';
import { burstNumbers } from '../../../store/bursts';
import { itemsWithIds } from '../../../store/items';
import type { Project } from '../../../store/project';
import { testImages, requireModel } from '../../results/worker/project-model';

export interface FrozenModel extends AuditPlan {
  names: string[];
  /** By row, where a label is more than its classes. */
  labels?: Label[];
  notes: string[];
}

/** The model's word on each item, and the audit that it needs. */
export async function freezeModel(
  project: Project,
  { ids, ...wishes }: AuditWishes & { ids: number[] },
  work: Work,
): Promise<FrozenModel> {
  const model = await requireModel(project, 'An audit', work);
  const [{ db }, { names, featuresOf }] = [model.project, model];
  const images = testImages(db);
  const test = {
    features: await featuresOf(images),
    targets: images.map(({ label }) =>
      classesOf(label)
        .map((name) => names.indexOf(name))
        .filter((place) => place >= 0),
    ),
    bursts: burstNumbers(db, images),
  };
  const population = await featuresOf(itemsWithIds(db, ids));
  return { ...(await planAudit(await auditedHead(model, test, population), wishes, work)), names, notes: [] };
}
