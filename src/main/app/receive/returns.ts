import type { Item } from '../../domain/item';
import type { Conflict, SentImage } from '../../domain/ledger';
import type { Database } from '../../store/database';
import { keyMaker, type KeyMaker } from '../../store/export-keys';
import { itemsWithIds } from '../../store/items';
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

  constructor(private readonly db: Database) {
    this.book = new ClassBook(db);
    this.picks = sentPicks(db);
    this.answered = answeredIds(db);
    this.said = saidOn(db, this.answered.concat(this.picks.map(({ itemId }) => itemId)), this.book);
    this.keys = new Map(this.picks.map(({ itemId, key }) => [itemId, key]));
    this.keyMaker = keyMaker(db);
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

  unansweredIn(batch: number): SentImage[] {
    return this.of(batch).flatMap(({ itemId: id, path, key, answers }) =>
      answers.length === 0 ? { id, path, key } : [],
    );
  }

  /** With the key that it last went out under. */
  named(item: Item): SentImage {
    return { id: item.id, path: item.path, key: this.keys.get(item.id) ?? this.keyMaker.forItem(item) };
  }

  /** A label of the owner's settles a tie. */
  conflicts(): Conflict[] {
    return itemsWithIds(this.db, this.answered).flatMap((item): Conflict[] => {
      const { label, own, verdict } = standingOf(this.said.get(item.id) ?? [], this.book.task);
      const isConflict = own
        ? !verdict.isTie && verdict.label !== null && verdict.label !== label
        : verdict.isTie;
      return isConflict
        ? [{ ...this.named(item), kind: own ? 'own label' : 'tie', votes: verdict.counts, label }]
        : [];
    });
  }
}
