import { freezeDraft, recordExport, type Export, type Frozen, type StoredBatch } from '../../store/batches';
import { saveOffer } from '../../store/classes';
import { inTransaction, type Database } from '../../store/database';
import { requireDraft } from '../../store/draft';
import { keyMaker } from '../../store/export-keys';
import { addHeldOut } from '../../store/held-out';
import { rankedItems, sentPicks } from '../../store/picks';
import { heldOutMembers } from '../draft/hold-out';
import { ClassBook } from '../labels/class-book';
import { saidOn, standingOf } from '../labels/standing';

/** What is fixed of a batch's picks, in rank order: as it was at its first export, or else as it is now. */
export function frozenPicks(db: Database, batch: StoredBatch): Frozen[] {
  const sent = sentPicks(db);
  if (batch.state !== 'draft') return sent.filter((pick) => pick.batch === batch.id);

  const [maker, taken, book] = [keyMaker(db), new Set(sent.map(({ key }) => key)), new ClassBook(db)];
  function newKey(hash: string, turn = 0): string {
    const key = maker.forExport(hash, turn);
    if (taken.has(key)) return newKey(hash, turn + 1);
    taken.add(key);
    return key;
  }
  const items = rankedItems(db, batch.id, batch.size);
  const checks = saidOn(
    book,
    items.flatMap(({ id, role }) => (role === 'check' ? id : [])),
  );
  return items.map(({ id, rank, hash }) => ({
    rank,
    key: newKey(hash),
    truth: standingOf(checks.get(id) ?? [], book.task).own?.value ?? null,
  }));
}

/** Its items are pending from now on. */
export function freeze(db: Database, draft: StoredBatch, picks: Frozen[]): void {
  addHeldOut(db, draft.id, heldOutMembers(db, requireDraft(db).constraints, draft.settings));
  freezeDraft(db, draft, picks);
}

/** All that is recorded of a package. */
export interface Departure extends Export {
  batch: StoredBatch;
  picks: Frozen[];
  classes: string[];
}

/** Records that a package was written. That freezes a draft. */
export function recordPackage(db: Database, { batch, ...sent }: Departure): void {
  inTransaction(db, () => {
    if (batch.state === 'draft') freeze(db, batch, sent.picks);
    recordExport(db, batch.id, sent);
    const book = new ClassBook(db);
    for (const name of sent.classes)
      saveOffer(db, { batch: batch.id, classId: book.idFor(name, { isExact: true }), name });
    new ClassBook(db).handOutDigits();
  });
}
