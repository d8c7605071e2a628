import type { Task } from '../../../tasks/task';
import type { Conflict, SentImage } from '../../domain/batches/ledger';
import type { Item } from '../../domain/items/item';
import { toFlatLabel } from '../../domain/labels/flat-label';
import { describeLabel, type Label } from '../../domain/labels/label';
import type { Database } from '../../store/database';
import { keyMaker, type KeyMaker } from '../../store/export-keys';
import { itemNamer, itemsWithIds } from '../../store/items';
import { sentPicks, type SentPick } from '../../store/picks';
import { answeredIds } from '../../store/statements';
import { ClassBook } from '../labels/class-book';
import { saidOn, standingOf, unwithdrawn, type Said, type Standing } from '../labels/standing';

export interface Returned extends SentPick {
  /** The labels and skips that answer this export of it, and have not been withdrawn. */
  answers: Said[];
  /** After all that anyone has said of the item. */
  standing: Standing;
}

/** Where the sent images stand, after all deliveries so far. */
export class Returns {
  readonly book: ClassBook;
  private readonly picks: SentPick[];
  private readonly answered: number[];
  private readonly said: Map<number, Said[]>;
  private readonly keys: Map<number, string>;
  private readonly keyMaker: KeyMaker;
  private readonly nameOf: (item: Item) => string;

  constructor(private readonly db: Database) {
    this.book = new ClassBook(db);
    this.picks = sentPicks(db);
    this.answered = answeredIds(db);
    this.said = saidOn(db, this.answered.concat(this.picks.map(({ itemId }) => itemId)), this.book);
    this.keys = new Map(this.picks.map(({ itemId, key }) => [itemId, key]));
    this.keyMaker = keyMaker(db);
    this.nameOf = itemNamer(db);
  }

  /** In rank order. */
  of(batch: number): Returned[] {
    return this.picks
      .filter((pick) => pick.batch === batch)
      .map((pick) => {
        const said = this.said.get(pick.itemId) ?? [];
        const answers = unwithdrawn(said).filter((answer) => answer.batch === batch);
        return { ...pick, answers, standing: standingOf(said, this.book.task) };
      });
  }

  truthOf({ truth }: SentPick): Label | null {
    return truth && this.book.shown(truth);
  }

  unansweredIn(batch: number): SentImage[] {
    return this.of(batch).flatMap(({ itemId: id, path, key, answers }) =>
      answers.length === 0 ? { id, path, key } : [],
    );
  }

  /** With the key that it last went out under. */
  named(item: Item): SentImage {
    return {
      id: item.id,
      path: this.nameOf(item),
      key: this.keys.get(item.id) ?? this.keyMaker.forItem(item),
    };
  }

  /** A label of the owner's settles a tie. */
  conflicts(): Conflict[] {
    return itemsWithIds(this.db, this.answered).flatMap((item): Conflict[] => {
      const { task } = this.book;
      const standing = standingOf(this.said.get(item.id) ?? [], task);
      const { label, voting } = standing;
      const kind = conflictIn(standing, task);
      if (!kind) return [];
      const votes = voting.counts.map((tally) => ({
        class: describeLabel(tally.label),
        votes: tally.votes,
        contents: toFlatLabel(tally.label),
      }));
      const own = kind === 'own label' && label !== null ? toFlatLabel(label) : null;
      return [{ ...this.named(item), kind, votes, own, label: label && describeLabel(label) }];
    });
  }
}

function conflictIn({ label, own, voting }: Standing, task: Task): Conflict['kind'] | undefined {
  if (!own) return voting.isTie ? 'tie' : voting.needsLook ? 'outvoted' : undefined;
  if (voting.isTie || voting.label === null || label === null) return undefined;
  // A label that the owner gave by hand, after the answers, has settled the matter.
  const isSettled = own.isByHand && voting.votes.every(({ act }) => act < own.act);
  return isSettled || task.agreement(voting.label, label) === 1 ? undefined : 'own label';
}
