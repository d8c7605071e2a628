// The sample's true labels play the vendor, so that the whole job can be tried with no order.
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { packageFile } from '../../common/files/installation';
import { homeFolder, realPathOfNew } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';
import { toCsv } from '../../formats/tables/csv';
import type { Database } from '../../store/database';
import { sentPicks } from '../../store/picks';
import type { Project } from '../../store/project';
import { poolFolders } from '../../store/sources';
import { accountsOf } from '../receive/ledger';

/** The sheet of images is one column of squares. The first `labeled` are in class folders; the rest are the pool. */
const SampleLabels = z.object({ classes: z.array(z.string()), labeled: z.int(), labels: z.array(z.int()) });

export async function sampleLabels(): Promise<z.infer<typeof SampleLabels>> {
  return SampleLabels.parse(JSON.parse(await readFile(packageFile('resources/sample/labels.json'), 'utf8')));
}

export function sampleFolder(): string {
  return join(homeFolder(), 'sample');
}

export function isSample(db: Database): boolean {
  return isDeepStrictEqual(poolFolders(db), [realPathOfNew(join(sampleFolder(), 'pool'))]);
}

/** Fills in a sheet for every batch that is owed answers. */
export async function answerSample({ db, folder }: Project): Promise<{ file: string }> {
  if (!isSample(db)) throw new UserError('Only the sample comes with its answers.');
  const owing = accountsOf(db).flatMap(({ batch, owed }) => (owed > 0 ? batch : []));
  if (owing.length === 0) throw new UserError('No batch is out for labeling. Export one first.');
  const { classes, labels } = await sampleLabels();
  const rows = sentPicks(db)
    .filter(({ batch }) => owing.includes(batch))
    .map(({ key, path }) => [key, classes[labels[parseInt(basename(path)) - 1]] ?? '']);
  const file = join(folder, `answers to batch ${owing.toReversed().join(' and ')}.csv`);
  await writeFile(file, toCsv(['key', 'label'], rows));
  return { file };
}
