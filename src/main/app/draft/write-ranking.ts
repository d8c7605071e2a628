import { writeFile } from 'atomically';
import Big from 'big.js';
import { pathCell } from '../../formats/tables/csv';
import { isWorkbookName, tableFor } from '../../formats/tables/write-table';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { fileToWrite } from '../project/write-guard';
import { batchItems, type BatchItem } from './batch-items';
import { batchToSend } from './staleness';

const DIGITS = 6;

/** Writes the latest batch as a table of paths. Nothing is frozen. */
export async function writeRanking({ db }: Project, out: string, job: Job): Promise<{ file: string }> {
  const batch = batchToSend(db, undefined);
  const file = fileToWrite(db, out);
  await writeFile(file, await rankingTable(file, await batchItems(db, batch, job)));
  return { file };
}

function rankingTable(file: string, picks: BatchItem[]): Promise<string | Buffer> {
  const rounded = (value?: number | null): number | null =>
    value == null ? null : Number(value.toPrecision(DIGITS));
  // A number, since under the effort model it can be negative, and text that starts with a minus is escaped.
  const added = (total: string, place: number): number =>
    new Big(total).minus(picks[place - 1]?.totalCost ?? 0).toNumber();
  return tableFor(
    file,
    ['rank', 'path', 'gain', 'predicted_utility', 'cost', 'total_cost', 'work_order', 'role'],
    picks.map(({ rank, name, gain, forecast, totalCost, workOrder, role }, place) => [
      rank,
      pathCell(name),
      rounded(gain),
      rounded(forecast?.utility),
      totalCost && added(totalCost, place),
      totalCost && isWorkbookName(file) ? Number(totalCost) : totalCost,
      workOrder,
      role,
    ]),
  );
}
