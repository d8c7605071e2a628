// A package and its record cannot be written in one step. So the project first notes what is about to appear, and
// after a kill that note is settled before anything else is done.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import type { Work } from '../../common/control/work';
import { settleMove, type Journal, type Move } from '../../common/files/staged-folder';
import { findBatch } from '../../store/batches';
import { unlessBusy, withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import { recordPackage, type Departure } from './freeze';

type Note = { move: Move; departure: Departure };

const noteOf = ({ folder }: Project): string => join(folder, 'departure.json');

export function journalOf(project: Project, sent: Omit<Departure, 'at'>): Journal {
  const departure = { ...sent, at: new Date().toISOString() };
  const abandon = (): void => rmSync(noteOf(project), { force: true });
  return {
    begin: (move) => writeFileSync(noteOf(project), JSON.stringify({ move, departure } satisfies Note)),
    commit() {
      recordPackage(project.db, departure);
      abandon();
    },
    abandon,
  };
}

/** With the package of a killed export in its ledger. An export that still runs holds the lock. */
export function settled(project: Project): Project {
  if (existsSync(noteOf(project))) unlessBusy(project.folder, () => settle(project));
  return project;
}

/** For a job that changes the draft. The one that it has waited for may have been such an export. */
export function withDraftLock<Result>(
  project: Project,
  work: Work,
  job: () => Promise<Result>,
): Promise<Result> {
  return withJobLock(project.folder, work, () => {
    settle(project);
    return job();
  });
}

function settle(project: Project): void {
  const file = noteOf(project);
  if (!existsSync(file)) return;
  const { move, departure } = JSON.parse(readFileSync(file, 'utf8')) as Note;
  const isRecorded = findBatch(project.db, departure.batch.id).exportedAt === departure.at;
  if (settleMove(move) && !isRecorded) recordPackage(project.db, departure);
  rmSync(file);
}
