import { index } from 'd3-array';
import type { Work } from '../../../common/control/work';
import { packedJson } from '../../../store/label-values';
import { labeledSummaries } from '../../../store/labels';
import type { Project } from '../../../store/project';
import { OBJECT_CHECKS, type ObjectChecks } from '../../health/object-checks';
import { ObjectExam } from './object-exam';
import { ObjectModel } from './object-model';

/** Holds each label to a model that has not seen it. False if there are too few for one. */
export async function checkObjects(project: Project, _: object, work: Work): Promise<boolean> {
  // First, so that a label that is changed meanwhile does not pass for checked.
  const labels = index(labeledSummaries(project.db), ({ id }) => id);
  const model = await ObjectModel.of(project, work);
  if (!model) return false;
  const exam = new ObjectExam(model);
  const tried = [...(await exam.leftOut(Infinity)), ...(exam.test.length > 0 ? await exam.grade() : [])];
  const faults = model.head.faultsOf(tried);
  const checks: ObjectChecks = new Map(
    tried.flatMap(({ item: { id } }, place) => {
      const label = labels.get(id)?.label;
      return label ? [[id, { label: packedJson(label), faults: faults[place] }]] : [];
    }),
  );
  project.cache.saveLatest(OBJECT_CHECKS, exam.key, checks);
  return true;
}
