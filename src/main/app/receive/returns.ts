import type { Task } from '../../../tasks/task';
import { agree } from '../../../tasks/voting';
import type { Conflict, SentImage } from '../../domain/batches/ledger';
import type { Item } from '../../domain/items/item';
import { nameOfAnnotator } from '../../domain/labeling/timing';
import { toFlatLabel } from '../../domain/labels/flat-label';
import { describeLabel, type Label } from '../../domain/labels/label';
import type { Database } from '../../store/database';
import { keyMaker } from '../../store/export-keys';
import { itemNamer, itemsWithIds } from '../../store/items';
import { sentPicks, type SentPick } from '../../store/picks';
import { answeredIds } from '../../store/statements';
import { ClassBook } from '../labels/class-book';
import { saidOn, standingOf, unwithdrawn, type Said, type Standing } from '../labels/standing';

export interface Returned extends Omit<SentPick, 'truth'> {
  /** A check's label. */
  truth: Label | null;
  /** The labels and skips that answer this export of it, and have not been withdrawn. */
  answers: Said[];
  /** After all that anyone has said of the item. */
  standing: Standing;
}

export type Returns = ReturnType<typeof returnsOf>;

/** Where the sent images stand, after all deliveries so far. */
export function returnsOf(db: Database) {
  const [book, picks, answered] = [new ClassBook(db), sentPicks(db), answeredIds(db)];
  const said = saidOn(book, answered.concat(picks.map(({ itemId }) => itemId)));
  const standingAt = (id: number): Standing => standingOf(said.get(id) ?? [], book.task);
  const [keys, maker, nameOf] = [
    new Map(picks.map(({ itemId, key }) => [itemId, key])),
    keyMaker(db),
    itemNamer(db),
  ];

  /** In rank order. */
  function ofBatch(batch: number): Returned[] {
    return picks
      .filter((pick) => pick.batch === batch)
      .map((pick) => ({
        ...pick,
        truth: pick.truth && book.shown(pick.truth),
        answers: unwithdrawn(said.get(pick.itemId) ?? []).filter((answer) => answer.batch === batch),
        standing: standingAt(pick.itemId),
      }));
  }

  /** With the key that it last went out under. */
  function named(item: Item): SentImage {
    return { id: item.id, path: nameOf(item), key: keys.get(item.id) ?? maker.forItem(item) };
  }

  /** A label of the owner's settles a tie. */
  function conflicts(): Conflict[] {
    return itemsWithIds(db, answered).flatMap((item): Conflict[] => {
      const standing = standingAt(item.id);
      const { label, voting } = standing;
      const kind = conflictIn(standing, book.task);
      if (!kind) return [];
      const votes = voting.counts.map((tally) => ({
        class: describeLabel(tally.label),
        votes: tally.votes,
        contents: toFlatLabel(tally.label),
        annotators: voting.votes.flatMap((vote) =>
          vote.author && vote.label && agree(book.task, vote.label, tally.label)
            ? nameOfAnnotator(vote.author)
            : [],
        ),
      }));
      const own = kind === 'own label' && label !== null ? toFlatLabel(label) : null;
      return [{ ...named(item), kind, votes, own, label: label && describeLabel(label) }];
    });
  }

  return { task: book.task, ofBatch, named, conflicts };
}

function conflictIn({ label, own, voting }: Standing, task: Task): Conflict['kind'] | undefined {
  if (!own) return voting.isTie ? 'tie' : voting.needsLook ? 'outvoted' : undefined;
  if (voting.isTie || voting.label === null || label === null) return undefined;
  // A label that the owner gave by hand, after the answers, has settled the matter.
  const isSettled = own.isByHand && voting.votes.every(({ act }) => act < own.act);
  return isSettled || agree(task, voting.label, label) ? undefined : 'own label';
}
