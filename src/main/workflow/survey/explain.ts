import { group } from 'd3-array';
import { nearestRows, territoryOf } from '../../analysis/nearby';
import { currentDraft, pendingIds, pickedIds } from '../../store/batches';
import { poolIds } from '../../store/items';
import { labeledItems } from '../../store/labels';
import type { Project } from '../../store/project';
import type { Survey } from './survey';

export interface Explanation {
  likely: { class: string; chance: number }[];
  nearestLabeled: { id: number; class: string }[];
  standsFor: number[];
}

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
  const labeled = new Map(labeledItems(db).map((item) => [survey.rowOf(item.id), item]));
  const draft = currentDraft(db);
  const rivals = [
    ...labeled.keys(),
    ...survey.rowsOf([...pendingIds(db), ...(draft ? pickedIds(db, draft) : [])]),
  ];
  const pool = poolIds(db).filter((other) => other !== id);
  const territory = territoryOf(coordinates, row, others(rivals), survey.rowsOf(pool));

  return {
    likely: [0, 1]
      .flatMap((rank) => survey.guess(row, rank) ?? [])
      .map(({ place, chance }) => ({ class: survey.classes[place], chance })),
    nearestLabeled: nearestRows(coordinates, [row], others(labeled.keys()), LABELED_SHOWN).flatMap(
      (near) => labeled.get(near) ?? [],
    ),
    standsFor: idsIn(territory, pool, survey),
  };
}

/** The items nearest to any of these, beginning with them. */
export function similarItems(survey: Survey, ids: number[]): number[] {
  const { coordinates, rowOfId, spacing } = survey.inspection;
  const targets = survey.rowsOf(ids).slice(0, MOST_TARGETS);
  return idsIn(nearestRows(coordinates, targets, spacing.keys(), MOST_SIMILAR), [...rowOfId.keys()], survey);
}

/** Those of `ids` that are in these rows, in the rows' order. */
function idsIn(rows: number[], ids: number[], survey: Survey): number[] {
  const wanted = new Set(rows);
  const members = group(
    ids.filter((id) => wanted.has(survey.rowOf(id))),
    (id) => survey.rowOf(id),
  );
  return rows.flatMap((row) => members.get(row) ?? []);
}
