// What the commands say of labels that change.
import {
  describeConflict,
  type Added,
  type AnswerChoices,
  type Approval,
  type CheckScore,
  type Conflict,
  type HeldSpelling,
  type LabelOutcome,
  type Receipt,
  type SentImage,
  type Skipped,
  type Understanding,
} from '../api/contract';
import type { Spelled } from '../api/labelpick';
import { count, someOf } from '../common/messages/words';
import { listed, warn, type Lines } from './output';

export function describeChanges({ changed }: LabelOutcome): Lines {
  return [
    `Changed     ${count(changed.length, 'label')}`,
    listed(changed.map(({ path, from, to }) => `${path}: ${from} → ${to ?? 'no label'}`)),
  ];
}

/** The last line. `undo` is the command that takes the step back. */
export function describeEnd({ outdated, token }: LabelOutcome, { dryRun }: Approval, undo?: string): string {
  if (outdated)
    return `This is not what the dry run showed, so nothing has changed. To accept it, give --expect ${token}`;
  if (dryRun)
    return `This was a dry run, so nothing has changed. To accept just this, give --expect ${token}`;
  return undo ? `Saved. "labelpick ${undo}" takes it back.` : 'Saved.';
}

/** Nothing for a command that has only looked. */
export function describeOutcome(outcome: LabelOutcome | undefined, approval: Approval, undo?: string): Lines {
  if (!outcome) return [];
  return [
    outcome.labeled > 0 && `Labeled     ${count(outcome.labeled, 'image')}`,
    describeChanges(outcome),
    describeEnd(outcome, approval, undo),
  ];
}

export function describeSkipped({ path, reason }: Skipped): string {
  return `${path}: ${reason}`;
}

export function describeReviews({ reviews = [] }: Added): Lines {
  return reviews.map(({ location, saved, receipt, understood, ...outcome }) => {
    if (receipt)
      return [
        `${location} has a vendor's answers, so it is taken as a delivery.`,
        describeReceipt(receipt),
        saved ? endOfReceipt(receipt, {}) : 'This was a dry run, so nothing has changed.',
      ];
    return [
      `${location} ${saved ? 'labels' : 'would label'} ${count(outcome.labeled, 'more image')}.`,
      `Read as     ${understood.readAs}`,
      describeClasses(understood),
      `Left out    ${count(understood.leftOutCount, 'entry', 'entries')}`,
      listed(understood.leftOut.slice(0, 5).map(describeSkipped)),
      describeChanges(outcome),
      describeHeld(understood.held),
    ];
  });
}

export function warnAboutReviews({ reviews = [] }: Spelled<Added>): void {
  for (const { location, understood } of reviews)
    warn(understood.warnings.map((warning) => `${location}: ${warning}`));
}

function describeClasses({ classes }: Understanding): Lines {
  return [`Classes     ${classes.length}`, listed(classes.map(({ name, images }) => `${name} (${images})`))];
}

export function describeReceipt(receipt: Receipt): Lines {
  const { understood, matched, labeled, skipped, heldBack, missing, unknown, newClasses, batches } = receipt;
  const keyed = (images: SentImage[]): string[] => listed(images.map(({ key, path }) => `${key} (${path})`));
  return [
    `Read as     ${understood.readAs}${batches.length > 0 ? `, for batch ${batches.join(' and ')}` : ''}`,
    describeClasses(understood),
    `Matched     ${count(matched, 'image')}, of which ${labeled.toLocaleString('en')} newly labeled`,
    describeChanges(receipt),
    heldBack.length > 0 &&
      `Held back   ${count(heldBack.length, 'answer')}, whose files are gone or show other pictures now`,
    keyed(heldBack),
    `Skipped     ${count(skipped, 'image')}`,
    `Missing     ${count(missing.length, 'image')}`,
    keyed(missing),
    `Unknown     ${count(unknown.length, 'entry', 'entries')}`,
    listed(unknown.map(describeSkipped)),
    receipt.unused.length > 0 && `Left out    ${count(receipt.unused.length, 'entry', 'entries')}`,
    listed(receipt.unused.map(describeSkipped)),
    describeConflicts(receipt.conflicts),
    describeChecks(receipt),
    `New classes ${newClasses.length}`,
    listed(newClasses),
    describeHeld(understood.held),
    describeAnnotator(receipt),
  ];
}

export function describeScore({ answered, right, f1 }: CheckScore): string {
  return `${right} of ${count(answered, 'answered check')} right${f1 === undefined ? '' : `, with a mean F1 of ${f1.toFixed(2)}`}`;
}

function describeChecks({ checks }: Receipt): Lines {
  if (checks.answered === 0) return [];
  return [
    `Checks      ${describeScore(checks)}`,
    listed(
      checks.failed.map(
        ({ key, path, answer, truth }) =>
          `Failed: ${key} (${path}), ${answer} where you have ${truth ?? 'no label'}`,
      ),
    ),
  ];
}

export function describeHeld(held: HeldSpelling[]): Lines {
  if (held.length === 0) return [];
  const lineOf = ({ spelling, like, images, paths }: HeldSpelling): string =>
    `"${spelling}"${like === null ? '' : `, like "${like}"`}, on ${count(images, 'image')}: ${someOf(paths.slice(0, 3))}${images > 3 ? ' and more' : ''}`;
  return [
    `Held back   the answers with ${count(held.length, 'spelling')} that may be no class`,
    listed(held.map(lineOf)),
    'They count once you say what each means, with "labelpick classes": --map SPELLING=CLASS, --map SPELLING=skip or --add SPELLING.',
  ];
}

function describeAnnotator({ annotator, annotators, namesake, mayCorrect, delivery }: Receipt): Lines {
  const others = annotators.filter((name) => name !== annotator);
  const known = others.length > 0 ? `; earlier files were by ${someOf(others, 10)}` : '';
  if (annotator !== null) {
    const slip = namesake === null ? '' : ` and too like ${namesake} to be saved`;
    return `Annotator   ${annotator}${annotators.includes(annotator) ? '' : `, who is new${slip}`}${known}`;
  }
  const isInDoubt = mayCorrect > 0 && delivery === null;
  const cure = 'To change a label, it needs --annotator NAME or --correct.';
  return [
    (known || isInDoubt) && `Annotator   not named${known}`,
    isInDoubt && listed(`It answers ${count(mayCorrect, 'image')} again. ${cure}`),
  ];
}

export function endOfReceipt(receipt: Receipt, approval: Approval & AnswerChoices): string {
  const { repeated, outdated, delivery, changed, labeled } = receipt;
  if (repeated && !outdated && changed.length === 0 && labeled === 0 && !approval.map)
    return 'These answers were received before, so nothing has changed. If they are a second opinion, name its --annotator.';
  return describeEnd(receipt, approval, delivery === null ? undefined : `ledger --undo ${delivery}`);
}

export function describeConflicts(conflicts: Conflict[]): Lines {
  const lineOf = (conflict: Conflict): string => `${conflict.path}: ${describeConflict(conflict)}`;
  return [`Conflicting ${count(conflicts.length, 'image')}`, listed(conflicts.map(lineOf))];
}
