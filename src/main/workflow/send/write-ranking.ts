import { statSync } from 'node:fs';
import { writeFile } from 'atomically';
import { UserError } from '../../common/errors';
import { realPathOfNew } from '../../common/paths';
import { rankingCsv } from '../../formats/ranking-csv';
import { labelSources } from '../../store/labels';
import type { Project } from '../../store/project';
import { batchItems } from '../batch-items';
import type { Job } from '../tasks';
import { batchToSend } from './batch-choice';

/** Writes the latest batch as a table of paths. Nothing is frozen. */
export async function writeRanking({ db }: Project, out: string, job: Job): Promise<{ file: string }> {
  const batch = batchToSend(db, undefined);
  const file = realPathOfNew(out);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${file} is a folder. Give a file's name.`);
  if (labelSources(db).some(({ location }) => location === file)) {
    throw new UserError(
      `${file} holds this project's labels, and would be overwritten. Choose another name.`,
    );
  }
  await writeFile(file, rankingCsv(await batchItems(db, batch, job)));
  return { file };
}
