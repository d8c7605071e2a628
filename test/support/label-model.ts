// What the record should come to, said as plainly as it can be. It knows pictures by their numbers, and nothing of files.
import { greatest, range, rollups, sort } from 'd3-array';

export const CLASSES = ['fox', 'owl', 'elk'];

export class LabelModel {
  /** In order. Each has `says`, by picture: a class's number, or null to take the label off. */
  acts = [];
  batches = [];

  /** Undoes the last act of a kind. */
  undo(kind) {
    this.acts = this.acts.filter((act) => act !== this.acts.findLast((each) => each.kind === kind));
  }

  nameOf(id) {
    return this.acts.findLast(({ renames }) => renames?.includes(id))?.to ?? CLASSES[id];
  }

  /** Of merged classes, the name means the one that has had it longest. */
  classNamed(name) {
    const namedAt = (id) => this.acts.findLastIndex(({ renames }) => renames?.includes(id));
    return sort(range(CLASSES.length), namedAt).find((id) => this.nameOf(id) === name);
  }

  /** The deliveries that answer it, and whose votes have not been withdrawn since. */
  answersTo(picture) {
    const withdraws = (later, { author }) => later.withdraws === picture && later.author === author;
    return this.acts.filter(
      (act, place) =>
        act.kind === 'delivery' &&
        picture in act.says &&
        !this.acts.slice(place).some((later) => withdraws(later, act)),
    );
  }

  sinceCleared(picture) {
    return this.acts.slice(this.acts.findLastIndex(({ says }) => says?.[picture] === null) + 1);
  }

  labelOf(picture) {
    const acts = this.sinceCleared(picture).filter(({ says = {} }) => picture in says);
    const own = acts.findLast(({ kind }) => kind !== 'delivery');
    if (own) return this.nameOf(own.says[picture]);
    const votes = new Map();
    let label;
    for (const act of this.answersTo(picture)) {
      if (!acts.includes(act) || act.batch.checks.includes(picture)) continue;
      votes.set(act.author, this.nameOf(act.says[picture]));
      const counts = rollups(votes.values(), (same) => same.length, String);
      const [name, most] = greatest(counts, ([, count]) => count);
      if (counts.filter(([, count]) => count === most).length === 1) label = name;
    }
    return label;
  }

  /** It has no label, and none is on its way. To take an answer off is to ask for another. */
  isForSale(picture) {
    const isRefused = (batch) =>
      this.acts.some(
        (act) => act.batch === batch && picture in act.says && !this.sinceCleared(picture).includes(act),
      );
    const awaits = (batch) => !batch.isCancelled && batch.bought.includes(picture) && !isRefused(batch);
    return this.labelOf(picture) === undefined && !this.batches.some(awaits);
  }

  accountOf(batch) {
    const sent = [...batch.bought, ...batch.checks];
    const returned = sent.filter((picture) => this.answersTo(picture).some((act) => act.batch === batch));
    return {
      batch: batch.id,
      sent: sent.length,
      returned: returned.length,
      owed: batch.isCancelled ? 0 : sent.length - returned.length,
      cost: (batch.price * sent.length).toFixed(2),
      spent: (batch.price * returned.length).toFixed(2),
    };
  }
}
