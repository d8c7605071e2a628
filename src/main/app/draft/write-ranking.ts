import { writeFile } from 'atomically';
import { rankingCsv } from '../../formats/reports/ranking-csv';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { fileToWrite } from '../project/write-guard';
import { batchItems } from './batch-items';
import { batchToSend } from './staleness';

/** Writes the latest batch as a table of paths. Nothing is frozen. */
export async function writeRanking({ db }: Project, out: string, job: Job): Promise<{ file: string }> {
  const batch = batchToSend(db, undefined);
  const file = fileToWrite(db, out);
  await writeFile(file, rankingCsv(await batchItems(db, batch, job)));
  return { file };
}
