import { nearestRows, territoryOf } from '../../analysis/survey/nearby';
import type { Explanation } from '../../domain/items/health';
import { describeLabel } from '../../domain/labels/label';
import { currentDraft } from '../../store/draft';
import { idsAmong } from '../../store/items';
import { labeledSummaries } from '../../store/labels';
import { pendingIds, pickedIds } from '../../store/picks';
import type { Project } from '../../store/project';
import type { Survey } from './survey';

const LABELED_SHOWN = 4;
const MOST_SIMILAR = 1000;
/** The time grows with them. */
const MOST_TARGETS = 16;

export function explainItem({ db }: Project, survey: Survey, id: number): Explanation | null {
  const row = survey.rowOf(id);
  if (row < 0) return null;
  const { coordinates } = survey.inspection;
  const others = (rows: Iterable<number>): number[] =>
    [...rows].filter((other) => other >= 0 && other !== row);
  const labeled = new Map(labeledSummaries(db).map((item) => [survey.rowOf(item.id), item]));
  const draft = currentDraft(db);
  const rivals = [
    ...labeled.keys(),
    ...survey.rowsOf([...pendingIds(db), ...(draft ? pickedIds(db, draft) : [])]),
  ];
  const territory = idsIn(territoryOf(coordinates, row, others(rivals)), survey);

  return {
    likely: [0, 1]
      .flatMap((rank) => survey.guess(row, rank) ?? [])
      .map(({ place, chance }) => ({ class: survey.classes[place], chance })),
    nearestLabeled: nearestRows(coordinates, [row], others(labeled.keys()), LABELED_SHOWN)
      .flatMap((near) => labeled.get(near) ?? [])
      .map((near) => ({ id: near.id, class: describeLabel(near.label) })),
    faults: survey.faults?.get(id)?.filter(({ kind, sureness }) => sureness > survey.threshold(kind)) ?? [],
    standsFor: idsAmong(db, 'pool', territory).filter((other) => other !== id),
  };
}

/** The items nearest to any of these, beginning with them. */
export function similarItems(survey: Survey, ids: number[]): number[] {
  const { coordinates, spacing } = survey.inspection;
  const targets = survey.rowsOf(ids).slice(0, MOST_TARGETS);
  return idsIn(nearestRows(coordinates, targets, spacing.keys(), MOST_SIMILAR), survey);
}

/** The items in these rows, in the rows' order. */
function idsIn(rows: number[], { inspection: { rowOfId } }: Survey): number[] {
  const members = new Map(rows.map((row): [number, number[]] => [row, []]));
  rowOfId.forEach((row, id) => members.get(row)?.push(id));
  return [...members.values()].flat();
}
