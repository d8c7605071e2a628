// Which of all that was said of an image counts. This is the only place that decides it.
import { group, groups } from 'd3-array';
import type { Merged } from '../../../tasks/rules';
import type { Task } from '../../../tasks/task';
import type { Label } from '../../domain/labels/label';
import type { Authority } from '../../domain/labels/record';
import type { DerivedLabel } from '../../store/labels';
import { statementsOn, type Statement } from '../../store/statements';
import type { ClassBook } from './class-book';

/** A statement with the names that its classes have now. */
export interface Said extends Statement {
  label: Label | null;
  /** It has a spelling that may be no class, and has no say until the owner has decided. */
  isHeld: boolean;
}

export interface Voting extends Merged {
  /** The label is then that of the deliveries before the tie, so that none is lost. */
  isTie: boolean;
  /** Each annotator's last. */
  votes: Said[];
}

export interface Standing {
  label: Label | null;
  /** The label that each source gives. The one that stands is the last. */
  candidates: DerivedLabel[];
  /** The owner's statement that stands, if any. */
  own: Said | undefined;
  /** The model's statement that stands, if no person has labeled it. */
  guess: Said | undefined;
  /** The vendors'. */
  voting: Voting;
}

/** By item, the earliest first. */
export function saidOn(book: ClassBook, ids: number[]): Map<number, Said[]> {
  const said = statementsOn(book.db, ids).map((statement): Said => {
    const label = statement.value === null ? null : book.shown(statement.value);
    const meaning = label === null ? 'class' : book.meaningOf(label);
    return meaning === 'skip'
      ? Object.assign(statement, { kind: 'skip' as const, label: null, isHeld: false })
      : Object.assign(statement, { label, isHeld: meaning === 'held' });
  });
  return group(said, ({ itemId }) => itemId);
}

/** The owner's label beats a vendor's, which beats a model's. Among the owner's, the later act wins. */
export function standingOf(said: Said[], task: Task): Standing {
  const counted = inForce(said);
  const by = (authority: Authority): Said[] =>
    counted.filter((statement) => statement.authority === authority);
  const lastOfEach = (statements: Said[]): Said[] =>
    statements.filter(
      (one) => one === statements.findLast(({ labelSource }) => labelSource === one.labelSource),
    );
  const [owners, guesses] = [lastOfEach(by('owner')), lastOfEach(by('model'))];
  const voting = votingOf(by('vendor'), task);
  const voted = voting.votes.slice(0, 1).map((vote) => ({ ...vote, label: voting.label }));
  const candidates = [...guesses, ...voted, ...owners].flatMap(({ labelSource, authority, label }) =>
    label === null ? [] : { labelSource, authority, label },
  );
  const winner = candidates.at(-1);
  const guess = winner?.authority === 'model' ? guesses.at(-1) : undefined;
  return { label: winner?.label ?? null, candidates, own: owners.at(-1), guess, voting };
}

/** The labels that have a say. An answer to a check scores its vendor, and labels nothing. */
export function inForce(said: Said[]): Said[] {
  return current(said).filter(({ isCheck, isHeld }) => !isCheck && !isHeld);
}

/** The labels that nobody has taken off, withdrawn or removed. */
export function current(said: Said[]): Said[] {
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
export function unwithdrawn(said: Said[]): Said[] {
  const withdraws = (later: Said, { labelSource, author }: Said): boolean =>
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
