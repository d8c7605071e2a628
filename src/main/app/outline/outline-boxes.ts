import { sum } from 'd3-array';
import { taskOf } from '../../../tasks';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { isOutlined } from '../../domain/labels/coverings';
import type { Approval, LabelOutcome } from '../../domain/labels/record';
import { requireSam } from '../../features/sam/install';
import { addTaskChange, stateOfActs } from '../../store/acts';
import type { Database } from '../../store/database';
import { withJobLock } from '../../store/job-lock';
import { builtInLabelSource } from '../../store/label-sources';
import { countModelLabels, labeledItems, missingLabeled } from '../../store/labels';
import { pendingIds } from '../../store/picks';
import type { Project } from '../../store/project';
import { addStatements } from '../../store/statements';
import type { Job } from '../../worker/routine';
import { amend } from '../labels/amend';
import { ClassBook } from '../labels/class-book';
import { stateByHand } from '../labels/edit';
import { boxOutlining } from './routines';

/** The boxes stay in the record, and count again once this is undone. A label that people have outlined whole stays theirs. */
export function outlineBoxes(
  project: Project,
  approval: Approval,
  job: Job,
): Promise<LabelOutcome & { objects: number }> {
  const { db, folder } = project;
  return withJobLock(folder, job, async () => {
    const [task, before] = [nextTask(db), stateOfActs(db)];
    const items = labeledItems(db).filter(({ label }) => !label.objects.every(isOutlined));
    if (items.length > 0) requireSam();
    const labels = items.length > 0 ? await job.run(boxOutlining, { project: folder, items }) : [];
    const objects = sum(items, ({ label }) => label.objects.filter((object) => !isOutlined(object)).length);

    const { outcome } = amend(db, approval, () => {
      if (stateOfActs(db) !== before)
        throw new UserError(
          'Labels were changed meanwhile. Outline the boxes again, which goes on from here.',
        );
      const book = new ClassBook(db);
      const clearings = items.map(({ id }) => ({ itemId: id, kind: 'clear' as const }));
      const act = stateByHand(book, `Outline ${count(objects, 'box', 'boxes')}`, clearings);
      addTaskChange(db, act, task);
      addStatements(
        db,
        { act, labelSource: builtInLabelSource(db, 'model'), authority: 'model' },
        items.map(({ id }, place) => ({
          itemId: id,
          kind: 'label',
          value: book.stored(labels[place], { isExact: true }),
          author: 'SAM, from the boxes',
        })),
      );
    });
    return { ...outcome, objects };
  });
}

/** Whatever could still bring a box, or has one that cannot be outlined now, is in the way. */
function nextTask(db: Database): string {
  const [{ name, whenOutlined }, missing] = [taskOf(db), missingLabeled(db)];
  if (!whenOutlined) throw new UserError(`This project's labels are ${name}, so it has no boxes to outline.`);
  if (pendingIds(db).length > 0)
    throw new UserError('A batch is out for boxes. Receive the rest of it, or cancel it, first.');
  if (countModelLabels(db) > 0)
    throw new UserError({
      text: "The audit's promise is about boxes, so take the model's labels back first.",
      remedy: 'withdrawModelLabels',
    });
  if (missing.length > 0)
    throw new UserError({
      text: `The files of ${count(missing.length, 'labeled image')} are gone, so their boxes cannot be outlined: ${someOf(missing)}. Put them back first.`,
      remedy: 'scanAgain',
    });
  return whenOutlined;
}
