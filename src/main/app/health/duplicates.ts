import { groups, sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import type { DuplicateFinding } from '../../domain/items/health';
import { addDecisions } from '../../store/acts';
import type { Database } from '../../store/database';
import { neverSent, currentDecisions, type DecisionChange } from '../../store/decisions';
import { poolIds, itemsWithIds } from '../../store/items';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { changeDecisions } from '../draft/decide';
import { Survey, requireSurvey } from './survey';

/** Those with two or more images that are not excluded, the largest first. */
export function duplicateGroups(db: Database, survey: Survey, finding: DuplicateFinding): number[][] {
  const { rowOfId } = survey.inspection;
  const [isFlagged, barred] = [survey.flagger(finding), neverSent(db)];
  const flagged = [...rowOfId.keys()].filter((id) => isFlagged(rowOfId[id]) && !barred.has(id));
  const near = finding === 'nearDuplicates' ? survey.groups() : undefined;
  // Near duplicates are different pictures, so the files of one are no group of them.
  const isGroup = (ids: number[]): boolean =>
    (near ? new Set(ids.map((id) => rowOfId[id])).size : ids.length) > 1;
  const found = groups(flagged, (id) => near?.[rowOfId[id]] ?? rowOfId[id]).map(([, ids]) => ids);
  return sort(found.filter(isGroup), ({ length }) => -length);
}

/** The one that stays is a labeled, pending or kept one if there is any, and otherwise the largest. */
export function keepOneOfEach(
  project: Project,
  { finding }: { finding: DuplicateFinding },
  job: Job,
): Promise<void> {
  const { db } = project;
  const [pool, kept] = [new Set(poolIds(db)), new Set(currentDecisions(db).kept)];
  const spares = duplicateGroups(db, requireSurvey(project), finding).flatMap((ids) => {
    const open = itemsWithIds(
      db,
      ids.filter((id) => pool.has(id) && !kept.has(id)),
    );
    const bestFirst = sort(
      open,
      ({ width, height }) => -width * height,
      ({ path }) => path.length,
      ({ path }) => path,
    );
    return bestFirst.slice(open.length < ids.length ? 0 : 1).map(({ id }): DecisionChange => [id, 'spare']);
  });
  if (spares.length === 0)
    throw new UserError('The duplicates that are left are labeled, pending or kept, so none is taken out.');
  return changeDecisions(project, job, (own) =>
    addDecisions(own, `Never send ${count(spares.length, 'duplicate')}`, spares),
  );
}
