import { classesOf } from '../../domain/labels/label';
import { groups, sort } from 'd3-array';
import { taskOf } from '../../../tasks';
import { countBy } from '../../common/collections/count-by';
import { columnMeans, rowOf, squaredDistance, takeRows } from '../../compute/matrix';
import { FINDING_KINDS, IMAGE_FAULTS, type FindingName } from '../../domain/items/findings';
import { DuplicateFinding, type Finding, type Health } from '../../domain/items/health';
import { NOTHING_HERE } from '../../domain/labels/task';
import { countBursts } from '../../store/bursts';
import { poolIds } from '../../store/items';
import { labeledSummaries } from '../../store/labels';
import type { Project } from '../../store/project';
import { modelTermsOf } from '../results/metric';
import { duplicateGroups } from './duplicates';
import type { Survey } from './survey';

const EXAMPLES = 12;
/** Fewer are strays, not a class. */
const SMALLEST_CLUSTER = 5;

export function healthOf({ db }: Project, survey: Survey): Health {
  const labeled = labeledSummaries(db);
  const { rowOfId, regions } = survey.inspection;
  const ids = {
    pool: poolIds(db),
    labeled: labeled.map(({ id }) => id),
    all: [...rowOfId.keys()],
  };

  /** The worst first. */
  function flagged(name: FindingName): number[] {
    const { among, flagsBelow } = FINDING_KINDS[name];
    const [isFlagged, scores = []] = [survey.flagger(name), survey.scores[name]];
    const found = ids[among].filter((id) => isFlagged(survey.rowOf(id)));
    return sort(found, (id) => (flagsBelow ? 1 : -1) * scores[rowOfId[id]]);
  }

  function findingOf(name: FindingName): Finding {
    const duplicates = DuplicateFinding.safeParse(name).data;
    const grouped = duplicates && duplicateGroups(db, survey, duplicates);
    const found = grouped?.flat() ?? flagged(name);
    return {
      ...FINDING_KINDS[name],
      name,
      threshold: survey.threshold(name),
      usual: name === 'exactDuplicates' ? null : survey.usualThreshold(name),
      images: found.length,
      groups: grouped?.length ?? null,
      examples: (grouped?.flatMap((members) => members.slice(0, 2)) ?? found).slice(0, EXAMPLES),
    };
  }

  const isFlawed = survey.anyOf(IMAGE_FAULTS);
  const predicted = countBy(
    ids.pool.map((id) => survey.rowOf(id)).flatMap((row) => (isFlawed(row) ? [] : survey.likelyClasses(row))),
    String,
  );
  const given = countBy(
    labeled.map(({ label }) => classesOf(label)).flatMap((own) => (own.length > 0 ? own : NOTHING_HERE)),
    String,
  );
  const clusters = groups(flagged('unfamiliar'), (id) => regions[rowOfId[id]]).map(([, members]) => members);
  return {
    pool: ids.pool.length,
    findings: survey.judged().map(findingOf),
    bursts: countBursts(db),
    unchecked: taskOf(db).objects && modelTermsOf(db) ? labeled.length - (survey.faults?.size ?? 0) : null,
    mix: survey.classes.map((name) => ({
      class: name,
      labeled: given.get(name) ?? 0,
      predicted: predicted.get(name) ?? 0,
    })),
    clusters: sort(
      clusters.filter(({ length }) => length >= SMALLEST_CLUSTER),
      ({ length }) => -length,
    ).map((members) => mostTypicalFirst(members, survey)),
  };
}

function mostTypicalFirst(ids: number[], survey: Survey): number[] {
  const { coordinates } = survey.inspection;
  const centre = columnMeans(takeRows(coordinates, survey.rowsOf(ids)));
  return sort(ids, (id) => squaredDistance(rowOf(coordinates, survey.rowOf(id)), centre));
}
