// The owner's page of the results. It says which state of the project it is of, and is marked once that has passed.
import { mkdir, readFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFile } from 'atomically';
import { keyOf } from '../../common/digest';
import { countPool } from '../../store/items';
import { pendingIds } from '../../store/picks';
import type { Project } from '../../store/project';
import { currentRevision } from '../../store/settings';

export const RESULTS_PAGE = 'results.html';

const STAMP = /<!-- state \S+ -->/;
const OUT_OF_DATE =
  '<p role="alert"><b>This page is out of date: the project has changed since it was written.</b> The next evaluation writes it anew.</p>';

export function reportFileOf({ folder }: Project): string {
  return join(folder, 'reports', RESULTS_PAGE);
}

export function stampOf({ db }: Project): string {
  return `<!-- state ${keyOf(currentRevision(db), pendingIds(db).length, countPool(db))} -->`;
}

/** `stamp` is from before its figures were worked out. */
export async function saveReport(project: Project, page: string, stamp: string): Promise<void> {
  const file = reportFileOf(project);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, page.replace('</h1>', `</h1>${stamp}`));
}

/** To write it anew would take a model's training, which no edit should wait for. */
export async function markReportIfStale(project: Project): Promise<void> {
  const file = reportFileOf(project);
  if (!existsSync(file)) return;
  const page = await readFile(file, 'utf8');
  const stamp = STAMP.exec(page)?.[0];
  if (stamp && stamp !== stampOf(project)) await writeFile(file, page.replace(STAMP, OUT_OF_DATE));
}
