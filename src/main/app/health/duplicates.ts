import { groups, max, min, range, sort } from 'd3-array';
import { DisjointSets } from '../../common/collections/disjoint-sets';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { IMAGE_FAULTS } from '../../domain/items/findings';
import type { DuplicateFinding } from '../../domain/items/health';
import type { Item } from '../../domain/items/item';
import { addDecisions } from '../../store/acts';
import type { Database } from '../../store/database';
import { neverSent, currentDecisions, type DecisionChange } from '../../store/decisions';
import { poolIds, itemsWithIds } from '../../store/items';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { changeDecisions } from '../draft/decide';
import { Survey, requireSurvey } from './survey';

/** A copy with this much of the sharpest one's sharpness is as sharp, to the eye. */
const AS_SHARP = 0.85;
/** Saving a picture again can move its sharpness by this much, either way. */
const SAME_SHARPNESS = 0.97;

/** The items that are not excluded, and those of them that could be: in the pool, and not kept. */
function candidatesIn(db: Database, { inspection: { rowOfId } }: Survey) {
  const [barred, open] = [neverSent(db), new Set(poolIds(db))];
  for (const id of currentDecisions(db).kept) open.delete(id);
  return { ids: [...rowOfId.keys()].filter((id) => rowOfId[id] >= 0 && !barred.has(id)), open };
}

/** Those in which there is still an image to spare, the largest first. */
export function duplicateGroups(db: Database, survey: Survey, finding: DuplicateFinding): number[][] {
  const [{ rowOfId }, { ids, open }] = [survey.inspection, candidatesIn(db, survey)];
  const isFlagged = survey.flagger(finding);
  const near = finding === 'nearDuplicates' ? survey.groups() : undefined;
  // Near duplicates are different pictures, so the files of one are no group of them.
  const isGroup = (own: number[]): boolean =>
    (near ? new Set(own.map((id) => rowOfId[id])).size : own.length) > 1 && own.some((id) => open.has(id));
  const found = groups(
    ids.filter((id) => isFlagged(rowOfId[id])),
    (id) => near?.[rowOfId[id]] ?? rowOfId[id],
  ).map(([, own]) => own);
  return sort(found.filter(isGroup), ({ length }) => -length);
}

/** By item id, the threshold above which `duplicateGroups` has it as a near duplicate. NaN if there is none. */
export function nearDuplicateScores(db: Database, survey: Survey): Float32Array {
  const [{ rowOfId, linkage }, { ids, open }] = [survey.inspection, candidatesIn(db, survey)];
  const { parents, heights } = linkage;
  const members = Array.from(parents, () => ({ pictures: 0, hasOpen: false, unscored: [] as number[] }));
  for (const id of ids) {
    const own = members[rowOfId[id]];
    own.pictures = 1;
    own.hasOpen ||= open.has(id);
    own.unscored.push(id);
  }

  const [scores, sets] = [new Float32Array(rowOfId.length).fill(NaN), new DisjointSets(parents.length)];
  const linked = range(parents.length).filter((row) => parents[row] !== row);
  for (const row of sort(linked, (one) => heights[one])) {
    const [small, large] = sort(
      [row, parents[row]].map((end) => members[sets.leaderOf(end)]),
      ({ unscored }) => unscored.length,
    );
    sets.join(row, parents[row]);
    members[sets.leaderOf(row)] = large;
    large.pictures += small.pictures;
    large.hasOpen ||= small.hasOpen;
    for (const id of small.unscored) large.unscored.push(id);
    if (large.pictures > 1 && large.hasOpen)
      for (const id of large.unscored.splice(0)) scores[id] = heights[row];
  }
  return scores;
}

/** The one that stays is a labeled, pending or kept one if there is any, and otherwise the best. */
export function keepOneOfEach(
  project: Project,
  { finding }: { finding: DuplicateFinding },
  job: Job,
): Promise<void> {
  const [{ db }, survey] = [project, requireSurvey(project)];
  const { open } = candidatesIn(db, survey);
  const spares = duplicateGroups(db, survey, finding).flatMap((ids) => {
    const own = ids.filter((id) => open.has(id));
    const stays = own.length < ids.length ? undefined : bestOf(itemsWithIds(db, own), survey).id;
    return own.filter((id) => id !== stays).map((id): DecisionChange => [id, 'spare']);
  });
  if (spares.length === 0)
    throw new UserError('The duplicates that are left are labeled, pending or kept, so none is taken out.');
  return changeDecisions(project, job, (own) =>
    addDecisions(own, `Never send ${count(spares.length, 'duplicate')}`, spares),
  );
}

/** Of those with the fewest faults, the largest of the sharp ones. Faults come first, since grain passes for sharpness. */
function bestOf(copies: Item[], survey: Survey): Item {
  const faultsOf = ({ id }: Item): number =>
    IMAGE_FAULTS.filter((name) => name !== 'oddSize' && survey.flagger(name)(survey.rowOf(id))).length;
  const sharpnessOf = ({ id }: Item): number => survey.scores.blurry?.[survey.rowOf(id)] || 0;
  const fewest = min(copies, faultsOf);
  const sound = copies.filter((copy) => faultsOf(copy) === fewest);
  const largest = nearTop(nearTop(sound, sharpnessOf, AS_SHARP), ({ width, height }) => width * height, 1);
  // A copy's name tends to be its original's and more.
  return sort(
    nearTop(largest, sharpnessOf, SAME_SHARPNESS),
    ({ path }) => path.length,
    ({ path }) => path,
  )[0];
}

function nearTop(copies: Item[], scoreOf: (copy: Item) => number, share: number): Item[] {
  const top = max(copies, scoreOf) ?? 0;
  return copies.filter((copy) => scoreOf(copy) >= share * top);
}
