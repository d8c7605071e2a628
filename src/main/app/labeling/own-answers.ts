import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import type { GivenAnswer } from '../../domain/labeling/worklist';
import { isEdit, undoAct } from '../../store/acts';
import { itemsWithIds } from '../../store/items';
import { idsInBatch } from '../../store/picks';
import type { Project } from '../../store/project';
import type { NewStatement } from '../../store/statements';
import { addTimings } from '../../store/timings';
import { amend } from '../labels/amend';
import { ClassBook } from '../labels/class-book';
import { ownLabel, stateByHand } from '../labels/edit';

/** They are the owner's labels. Those of a batch count in its account, and an answer to a check only scores. */
export function saveAnswers(
  { db }: Project,
  { batch, answers }: { batch?: number; answers: GivenAnswer[] },
): number {
  return amend<number>(db, {}, () => {
    const ids = answers.map(({ id }) => id);
    const known = new Set(
      batch === undefined ? itemsWithIds(db, ids).map(({ id }) => id) : idsInBatch(db, batch),
    );
    if (!ids.every((id) => known.has(id)))
      throw new UserError(
        `There is no such image to label${batch === undefined ? '' : ` in batch ${batch}`}.`,
      );
    const book = new ClassBook(db);
    const statements = answers.map(({ id: itemId, label }): NewStatement =>
      label ? { itemId, batch, kind: 'label', ...ownLabel(book, label) } : { itemId, batch, kind: 'skip' },
    );
    const images = count(answers.length, 'image');
    const act = stateByHand(
      book,
      batch === undefined ? `Review ${images}` : `Label ${images} of batch ${batch}`,
      statements,
    );
    addTimings(
      db,
      act,
      answers.flatMap(({ id, timing }) =>
        timing ? { ...timing, itemId: id, batch: batch ?? null, annotator: null } : [],
      ),
    );
    return () => act;
  }).result;
}

export function takeAnswersBack({ db }: Project, { edit }: { edit: number }): null {
  amend(db, {}, () => void (isEdit(db, edit) && undoAct(db, edit)));
  return null;
}
