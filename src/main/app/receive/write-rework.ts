import { writeFile } from 'node:fs/promises';
import { sort, sum } from 'd3-array';
import { codeOf, UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { tableFor } from '../../formats/tables/write-table';
import { findBatch } from '../../store/batches';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { fileToWrite } from '../project/write-guard';
import { gateFor } from '../send/gate';
import { accountsOf } from './ledger';

/** A sheet for the vendor to fill in again. It gives no reasons, which would tell the check images from the rest. */
export async function writeRework(
  { db }: Project,
  { out, batch }: { out: string; batch?: number },
  job: Job,
): Promise<{ file: string; images: number }> {
  const accounts = accountsOf(db).filter(
    (account) => account.rework.length > 0 && account.batch === (batch ?? account.batch),
  );
  const keys = accounts.flatMap((account) => {
    const mayGo = gateFor(db, findBatch(db, account.batch));
    return account.rework.flatMap(({ id, key }) => (mayGo(id) ? key : []));
  });
  const file = fileToWrite(db, out);
  await writeFile(
    file,
    await tableFor(
      file,
      ['key', 'label'],
      sort(keys).map((key) => [key, '']),
    ),
    { flag: 'wx' },
  ).catch((error: unknown) => {
    throw codeOf(error) === 'EEXIST'
      ? new UserError(`${file} exists, and labelpick overwrites nothing. Choose another name.`)
      : error;
  });
  const withheld = sum(accounts, ({ rework }) => rework.length) - keys.length;
  if (withheld > 0)
    job.notify(`The sheet leaves out ${count(withheld, 'image')} that may no longer be sent.`);
  return { file, images: keys.length };
}
