// Which task a project has. Until it has labels, its owner or its first labels decide.
import { UserError } from '../../common/messages/errors';
import type { TaskName } from '../../domain/labels/task';
import type { Database } from '../../store/database';
import { isTaskChosen, recordTask, taskName } from '../../store/settings';
import { forgetStatements, hasLiveStatements } from '../../store/statements';
import { forgetUndoneDeliveries } from '../../store/undone-deliveries';

export function isTaskOpen(db: Database): boolean {
  return !isTaskChosen(db) && !hasLiveStatements(db);
}

/** `isChosen` says that the owner has named it. */
export function setTask(db: Database, task: TaskName, { isChosen = false } = {}): void {
  const current = taskName(db);
  if (task === current && (!isChosen || isTaskChosen(db))) return;
  if (task !== current) {
    if (hasLiveStatements(db))
      throw new UserError(
        `This project's labels are ${current}, so its task cannot become ${task}. Start another project, or remove all its labels first.`,
      );
    forgetUndoneDeliveries(db);
    forgetStatements(db);
  }
  recordTask(db, task, { isChosen });
}
