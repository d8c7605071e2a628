import { writeFile } from 'node:fs/promises';
import { sort } from 'd3-array';
import { codeOf, UserError } from '../../common/errors';
import { toCsv } from '../../formats/csv';
import type { Database } from '../../store/database';
import { fileToWrite } from '../project/write-guard';
import { accountsOf } from './ledger';

/** A sheet for the vendor to fill in again. It gives no reasons, which would tell the check images from the rest. */
export async function writeRework(
  db: Database,
  out: string,
  batch: number | undefined,
): Promise<{ file: string; images: number }> {
  const keys = accountsOf(db).flatMap((account) =>
    batch === undefined || account.batch === batch ? account.rework.map(({ key }) => key) : [],
  );
  const file = fileToWrite(db, out);
  await writeFile(
    file,
    toCsv(
      ['key', 'label'],
      sort(keys).map((key) => [key, '']),
    ),
    { flag: 'wx' },
  ).catch((error: unknown) => {
    throw codeOf(error) === 'EEXIST'
      ? new UserError(`${file} exists, and labelpick overwrites nothing. Choose another name.`)
      : error;
  });
  return { file, images: keys.length };
}
