import { agree } from '../../../tasks/voting';
import { UserError } from '../../common/messages/errors';
import { describeLabel, type Label } from '../../domain/labels/label';
import type { History, HistoryEntry } from '../../domain/labels/record';
import { itemNamer, itemsWithIds } from '../../store/items';
import { isSameLabel } from '../../store/label-values';
import type { Project } from '../../store/project';
import { originsOn } from '../../store/statements';
import { ClassBook } from './class-book';
import { current, inForce, saidOn, standingOf, unwithdrawn, type Said, type Standing } from './standing';

/** Who said what of an image, and why its label stands. */
export function historyOf({ db }: Project, { id }: { id: number }): History {
  return db.transaction((): History => {
    const item = itemsWithIds(db, [id]).at(0);
    if (!item) throw new UserError('There is no such image.');
    const [book, origins] = [new ClassBook(db), originsOn(db, id)];
    const said = saidOn(book, [id]).get(id) ?? [];
    const standing = standingOf(said, book.task);
    const { label, own, guess, voting } = standing;
    const isAlike = (one: Label | null): boolean =>
      one !== null && label !== null && agree(book.task, one, label);

    const statements = said.map((statement): HistoryEntry => {
      const stands = own
        ? statement === own
        : isAlike(statement.label) && (voting.votes.includes(statement) || statement === guess);
      return {
        ...statement,
        ...{ at: null, origin: null, ...origins.get(statement.id) },
        label: statement.label && describeLabel(statement.label),
        said: statement.said && describeLabel(statement.said),
        stands,
        remark: stands || statement.kind !== 'label' ? null : whyNot(statement, said, standing),
        isVote: voting.votes.includes(statement),
      };
    });
    return {
      id,
      path: itemNamer(db)(item),
      label: label && describeLabel(label),
      why: why(said, standing),
      statements,
    };
  })();
}

function why(said: Said[], { label, own, guess, owners, voting }: Standing): string {
  const { isTie, counts, votes } = voting;
  if (guess) return "It is a model's label, which no person has checked. Any person's label replaces it.";
  if (own) {
    if (owners.some((other) => !isSameLabel(other.label, label)))
      return 'Of your own labels, the latest stands.';
    return !voting.label || isSameLabel(voting.label, label)
      ? 'It is your own label.'
      : "Your own label beats a vendor's.";
  }
  if (isTie)
    return `The annotators are tied${label === null ? '' : ', so the label from before the tie stays'}. A label of your own settles it.`;
  if (label !== null) {
    if (votes.length === 1) return "It is the vendor's answer.";
    return isSameLabel(counts[0].label, label)
      ? `${counts[0].votes} of ${votes.length} annotators chose it.`
      : `Most of ${votes.length} annotators chose each part of it.`;
  }
  if (current(said).some(({ isHeld }) => isHeld))
    return 'Its answer is held back, since it may name no class.';
  return said.some(({ kind }) => kind === 'label')
    ? 'None of what was said of it counts now.'
    : 'Nobody has labeled it.';
}

function whyNot(statement: Said, said: Said[], { own, voting }: Standing): string {
  if (statement.isRemoved) return 'Its source was removed.';
  if (!unwithdrawn(said).includes(statement)) return 'It was withdrawn.';
  if (statement.isHeld) return 'It is held back until you say what its spelling means.';
  if (statement.isCheck) return 'It answers a check, so it only scores the vendor.';
  if (!inForce(said).includes(statement)) return 'The label was taken off afterwards.';
  if (statement.authority === 'model') return "A person's label replaced it.";
  if (statement.authority === 'owner') return 'A later label of yours took its place.';
  if (!voting.votes.includes(statement)) return 'A later answer corrected it.';
  if (own) return 'Your own label comes first.';
  return voting.isTie ? 'It is in a tie.' : 'It was outvoted.';
}
