import type { Approval, LabelOutcome } from '../../domain/labels/record';
import { lastEdit, undoAct } from '../../store/acts';
import type { Database } from '../../store/database';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { changeDecisions } from '../draft/decide';
import { amend } from './amend';

/** Takes back the last edit: of labels, of classes, or of decisions, after which the draft refills. */
export async function undoEdit(
  project: Project,
  approval: Approval,
  job: Job,
): Promise<LabelOutcome & { edit: string | null }> {
  const edit = lastEdit(project.db);
  const terms = { ...approval, subject: edit?.act, allows: () => !edit?.isDecision };
  const { outcome } = amend(project.db, terms, () => undoLastEdit(project.db));
  if (edit?.isDecision && !approval.dryRun && !outcome.outdated)
    await changeDecisions(project, job, undoLastEdit);
  return { ...outcome, edit: edit?.summary ?? null };
}

function undoLastEdit(db: Database): void {
  const edit = lastEdit(db);
  if (edit) undoAct(db, edit.act);
}
