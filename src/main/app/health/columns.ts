// A survey's columns, by item id.
import { rowOf } from '../../compute/matrix';
import { FINDING_KINDS, FINDINGS, type FindingName } from '../../domain/items/findings';
import type { SurveyColumns } from '../../domain/items/health';
import type { Project } from '../../store/project';
import { nearDuplicateScores } from './duplicates';
import type { PoolMap, Survey } from './survey';

export function surveyColumns(survey: Survey): SurveyColumns {
  const { rowOfId } = survey.inspection;
  const [flaggers, groups] = [FINDINGS.map((name) => survey.flagger(name)), survey.groups()];
  const flagsOf = (row: number): number =>
    flaggers.reduce((bits, flags, bit) => bits | (Number(flags(row)) << bit), 0);
  return {
    flags: new Blob([new Uint16Array(rowOfId.map(flagsOf))]),
    groups: new Blob([rowOfId.map((row) => groups[row] ?? -1)]),
    likely: new Blob([rowOfId.map((row) => survey.guess(row)?.place ?? -1)]),
    confidence: new Blob([Float32Array.from(rowOfId, (row) => survey.guess(row)?.chance ?? NaN)]),
    classes: survey.classes,
    findings: survey.judged().map((name) => ({ ...FINDING_KINDS[name], name })),
  };
}

export function scoresOf({ db }: Project, survey: Survey, finding: FindingName): Blob {
  const { inspection, scores } = survey;
  if (finding === 'nearDuplicates') return new Blob([nearDuplicateScores(db, survey)]);
  return new Blob([Float32Array.from(inspection.rowOfId, (row) => scores[finding]?.[row] ?? NaN)]);
}

export function mapOf({ cache }: Project, { key, inspection }: Survey): Blob | null {
  const map = cache.latest<PoolMap>('map')?.value;
  if (map?.inspection !== key) return null;
  const points = new Float32Array(2 * inspection.rowOfId.length).fill(NaN);
  inspection.rowOfId.forEach((row, id) => row >= 0 && points.set(rowOf(map.points, row), 2 * id));
  return new Blob([points]);
}
