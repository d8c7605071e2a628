// Which of all that was said of an image counts. This is the only place that decides it.
import { group, groups, rollup } from 'd3-array';
import type { Merged } from '../../../tasks/rules';
import type { Task } from '../../../tasks/task';
import type { Label, Summary } from '../../domain/labels/label';
import type { Authority } from '../../domain/labels/record';
import { labelReader, packed, type PackedLabel } from '../../store/label-values';
import type { DerivedLabel } from '../../store/labels';
import { packedStatementsOn, statementsOn, type Statement } from '../../store/statements';
import type { ClassBook } from './class-book';

/** A statement with the names that its classes have now. */
export interface Said extends Statement {
  label: Label | null;
  /** It has a spelling that may be no class, and has no say until the owner has decided. */
  isHeld: boolean;
}

/** Whether it counts does not depend on what it says. */
type Saying = Omit<Said, 'label' | 'value'>;

export interface Voting extends Merged {
  /** The label is then that of the deliveries before the tie, so that none is lost. */
  isTie: boolean;
  /** Each annotator's last. */
  votes: Said[];
}

export interface Standing {
  label: Label | null;
  /** The owner's last in each source of labels. */
  owners: Said[];
  /** The owner's statement that stands, if any. */
  own: Said | undefined;
  /** The model's statement that stands, if no person has labeled it. */
  guess: Said | undefined;
  /** The vendors'. */
  voting: Voting;
}

/** By item, the earliest first. */
export function saidOn(book: ClassBook, ids: number[]): Map<number, Said[]> {
  const said = statementsOn(book.db, ids).map((one) => meant(book, one, one.value && book.shown(one.value)));
  return group(said, ({ itemId }) => itemId);
}

function meant<Stated extends object, Value extends Summary>(
  book: ClassBook,
  statement: Stated,
  label: Value | null,
): Stated & { label: Value | null; isHeld: boolean } {
  const meaning = label === null ? 'class' : book.meaningOf(label);
  return meaning === 'skip'
    ? Object.assign(statement, { kind: 'skip' as const, label: null, isHeld: false })
    : Object.assign(statement, { label, isHeld: meaning === 'held' });
}

export function standingOf(said: Said[], task: Task): Standing {
  const { guesses, answers, owners } = byAuthority(said);
  const [voting, own] = [votingOf(answers, task), owners.at(-1)];
  const people = own?.label ?? voting.label;
  const guess = people ? undefined : guesses.at(-1);
  return { label: people ?? guess?.label ?? null, owners, own, guess, voting };
}

/** By item, the label that each source gives. The last is the one that stands. Only votes have their shapes read. */
export function derivedLabelsOn(book: ClassBook, ids: number[]): Map<number, DerivedLabel[]> {
  const read = labelReader(book.db);
  const shown = (value: PackedLabel<number>): PackedLabel =>
    book.hasDeleted(value) ? packed(book.shown(read(value))) : book.named(value);
  const said = packedStatementsOn(book.db, ids).map((one) => meant(book, one, one.value && shown(one.value)));
  return rollup(
    said,
    (own) => {
      const { guesses, answers, owners } = byAuthority(own);
      const whole = answers.map((answer) => {
        const value = answer.value && read(answer.value);
        return { ...answer, value, label: value && book.shown(value) };
      });
      const { label: agreed, votes } = votingOf(whole, book.task);
      const voted = votes.slice(0, 1).map((vote) => ({ ...vote, label: agreed && packed(agreed) }));
      return [...guesses, ...voted, ...owners].flatMap(({ labelSource, authority, label }) =>
        label === null ? [] : { labelSource, authority, label },
      );
    },
    ({ itemId }) => itemId,
  );
}

/** The owner's label beats a vendor's, which beats a model's. Among the owner's, the later act wins. */
function byAuthority<One extends Saying>(said: One[]): Record<'guesses' | 'answers' | 'owners', One[]> {
  const counted = inForce(said);
  const by = (authority: Authority): One[] => counted.filter((one) => one.authority === authority);
  const lastOfEach = (statements: One[]): One[] =>
    statements.filter(
      (one) => one === statements.findLast(({ labelSource }) => labelSource === one.labelSource),
    );
  return { guesses: lastOfEach(by('model')), answers: by('vendor'), owners: lastOfEach(by('owner')) };
}

/** The labels that have a say. An answer to a check scores its vendor, and labels nothing. */
export function inForce<One extends Saying>(said: One[]): One[] {
  return current(said).filter(({ isCheck, isHeld }) => !isCheck && !isHeld);
}

/** The labels that nobody has taken off, withdrawn or removed. */
export function current<One extends Saying>(said: One[]): One[] {
  const sinceCleared = said.slice(said.findLastIndex(({ kind }) => kind === 'clear') + 1);
  return unwithdrawn(sinceCleared).filter(({ kind, isRemoved }) => kind === 'label' && !isRemoved);
}

export function labelsIn(said: Said[]): Label[] {
  return said.flatMap(({ label }) => label ?? []);
}

/** Each author's last of these. */
export function latestOf(labels: Said[]): Said[] {
  const isCorrected = ({ act, author, labelSource }: Said): boolean =>
    labels.some((later) => later.act > act && later.author === author && later.labelSource === labelSource);
  return labels.filter((one) => !isCorrected(one));
}

/** Without the withdrawals, and without what they take back. */
export function unwithdrawn<One extends Saying>(said: One[]): One[] {
  const withdraws = (later: One, { labelSource, author }: One): boolean =>
    later.kind === 'withdraw' && later.labelSource === labelSource && later.author === author;
  return said.filter((one, place) => !said.slice(place).some((later) => withdraws(later, one)));
}

/** An annotator's later answer takes the place of the earlier. A skip is no vote, and takes none back. */
export function votingOf(answers: Said[], task: Task): Voting {
  const latest = new Map<string, Said[]>();
  let voting: Voting = { label: null, counts: [], isTie: false, votes: [] };
  for (const [, delivered] of groups(
    answers.filter(({ kind }) => kind === 'label'),
    ({ act }) => act,
  )) {
    for (const [author, own] of group(delivered, (answer) => answer.author)) latest.set(author, own);
    const votes = [...latest.values()].flat();
    const merged = task.merge(labelsIn(votes));
    voting = { ...merged, label: merged.label ?? voting.label, isTie: !merged.label, votes };
  }
  return voting;
}
