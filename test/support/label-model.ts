// What the record should come to, said as plainly as it can be. It knows pictures by their numbers, and nothing of files.
import { greatest, mean, range, rollups, sort, sum } from 'd3-array';
import { expect } from 'vitest';

export const CLASSES = ['fox', 'owl', 'elk'];

export class LabelModel {
  /** In order. Each has `says`, by picture: a label, or null to take it off. A delivery has `authors` by picture too. */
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

  /** A label is a class's number and how many boxes it has, which is one where there are no boxes. */
  wordsOf({ id, boxes }) {
    return boxes > 1 ? `${this.nameOf(id)} × ${boxes}` : this.nameOf(id);
  }

  /** The deliveries that answer it, and whose votes have not been withdrawn since. */
  answersTo(picture) {
    return this.acts.filter(
      (act, place) =>
        act.kind === 'delivery' &&
        picture in act.says &&
        !this.acts.slice(place + 1).some(({ withdraws = {} }) => withdraws[picture] === act.authors[picture]),
    );
  }

  sinceCleared(picture) {
    return this.acts.slice(this.acts.findLastIndex(({ says }) => says?.[picture] === null) + 1);
  }

  /** The deliveries that have a say on it, or that answer it as a check of this batch. */
  votesOn(picture, batch) {
    const acts = this.sinceCleared(picture);
    return this.answersTo(picture).filter(
      (act) =>
        acts.includes(act) &&
        (act.batch === batch || ![act.batch, batch].some((one) => one?.checks.includes(picture))),
    );
  }

  ownLabelOf(picture) {
    return this.sinceCleared(picture).findLast(
      ({ kind, says = {} }) => kind !== 'delivery' && picture in says,
    )?.says[picture];
  }

  verdictOn(picture) {
    const votes = new Map();
    let [label, isTie] = [undefined, false];
    for (const act of this.votesOn(picture)) {
      votes.set(act.authors[picture], this.wordsOf(act.says[picture]));
      const counts = rollups(votes.values(), (same) => same.length, String);
      const [words, most] = greatest(counts, ([, count]) => count);
      isTie = counts.filter(([, count]) => count === most).length > 1;
      if (!isTie) label = words;
    }
    return { label, isTie };
  }

  labelOf(picture) {
    const own = this.ownLabelOf(picture);
    return own ? this.wordsOf(own) : this.verdictOn(picture).label;
  }

  isTied(picture) {
    return !this.ownLabelOf(picture) && this.verdictOn(picture).isTie;
  }

  /** What a file adds to the record: null for nothing. `author` is empty if it has no name. */
  actFor({ file, content, batch, says }, author, isCorrection) {
    const gistOf = (labels, authorOf) =>
      String(
        Object.entries(labels).map(([picture, label]) => [picture, authorOf(picture), this.wordsOf(label)]),
      );
    const isSame = (act) =>
      act.content === content ||
      (Object.keys(act.withdraws).length === 0 &&
        gistOf(act.says, (picture) => (act.author === author ? act.authors[picture] : author)) ===
          gistOf(says, () => author));
    if (this.acts.some((act) => act.batch === batch && (!author || act.author === author) && isSame(act)))
      return null;

    const act = { kind: 'delivery', file, content, batch, author, says: {}, authors: {}, withdraws: {} };
    for (const picture of Object.keys(says).map(Number)) {
      const last = new Map(this.votesOn(picture, batch).map((vote) => [vote.authors[picture], vote]));
      const isSaid = [...last.values()].some(
        (vote) => vote.batch === batch && this.wordsOf(vote.says[picture]) === this.wordsOf(says[picture]),
      );
      if (!author && !last.has('') && isSaid && !this.isTied(picture)) continue;
      if (author && last.get('')?.file === file) act.withdraws[picture] = '';
      const correctsAnother = isCorrection && last.size > 0 && !last.has('');
      if (correctsAnother && last.size > 1) act.isAmbiguous = true;
      act.says[picture] = says[picture];
      act.authors[picture] = correctsAnother ? [...last.keys()][0] : author;
    }
    return Object.keys(act.says).length > 0 ? act : null;
  }

  /** Whether an act with no name would change what a vendor said, or end a tie while it is no sheet of rework. */
  wouldOverturn(act, pictures) {
    const isOpen = (picture) =>
      this.acts.some(({ kind, says }) => kind === 'delivery' && picture in says) &&
      (this.isTied(picture) || !this.verdictOn(picture).label);
    const isRework = pictures.every(isOpen);
    const answered = pictures.filter((picture) => this.votesOn(picture, act.batch).length > 0);
    const before = answered.map((picture) => [this.labelOf(picture), this.isTied(picture)]);
    this.acts.push(act);
    const overturns = answered.some((picture, place) => {
      const [label, wasTied] = before[place];
      return (label && label !== this.labelOf(picture)) || (wasTied && !isRework && !this.isTied(picture));
    });
    this.acts.pop();
    return overturns;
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

  /** Each annotator is paid for their last boxes, and scored on their first try. */
  accountOf(batch) {
    const sent = [...batch.bought, ...batch.checks];
    const answersTo = (picture) => this.answersTo(picture).filter((act) => act.batch === batch);
    const returned = sent.filter((picture) => answersTo(picture).length > 0);
    const paid = returned.flatMap((picture) => [
      ...new Map(answersTo(picture).map((act) => [act.authors[picture], act.says[picture]])).values(),
    ]);
    const scores = batch.checks.flatMap((picture) =>
      answersTo(picture).flatMap(({ authors, says }, turn, all) => {
        const isFirst = all.findIndex((act) => act.authors[picture] === authors[picture]) === turn;
        if (turn > 0 && !(authors[picture] && isFirst)) return [];
        const [answer, truth] = [says[picture], batch.truths[picture]];
        const matched =
          this.nameOf(answer.id) === this.nameOf(truth.id) ? Math.min(answer.boxes, truth.boxes) : 0;
        return (2 * matched) / (answer.boxes + truth.boxes);
      }),
    );
    const { price, perBox } = batch;
    const boxes = sum(paid, (label) => label.boxes);
    return {
      batch: batch.id,
      sent: sent.length,
      returned: returned.length,
      owed: batch.isCancelled ? 0 : sent.length - returned.length,
      answers: paid.length,
      boxes: perBox ? boxes : null,
      cost: perBox ? batch.quoted : (price * sent.length).toFixed(2),
      spent: (perBox ? price * paid.length + perBox * boxes : price * returned.length).toFixed(2),
      checks: {
        sent: batch.checks.length,
        answered: scores.length,
        right: scores.filter((score) => score >= 0.8).length,
        ...(perBox && scores.length > 0 && { f1: expect.closeTo(mean(scores)) }),
      },
    };
  }
}
