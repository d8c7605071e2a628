// A file that lists every image of an order does not say how far its annotator came. The stretches with no marks do.
import { posix } from 'node:path';
import { difference, sort, sum } from 'd3-array';
import { isBlank, type Answer, type Answers } from './answers';

/** One or two blanks between answers are skips, as the instructions have it. */
const FEWEST_UNREACHED = 3;
/** Below this chance, a stretch without boxes is no run of empty images. Work mostly stops or starts at an end. */
const TOO_UNLIKELY = { atAnEnd: 0.1, anywhere: 0.05 };

interface Stretch {
  answers: Answer[];
  isFirst: boolean;
  isLast: boolean;
}

/** The entries of a vendor's file that nobody has looked at. Their images are still owed. */
export function unreachedIn({ answers, listsAll }: Answers): Set<Answer> {
  const listed = answers.filter(({ isByFolder }) => !isByFolder);
  const sorted = inWorkOrder(answers.filter(({ isByFolder }) => isByFolder));
  return new Set([
    ...(listsAll ? unanswered(listed, listsAll) : []),
    ...unanswered(sorted, 'sheet'),
    ...undrawn(inWorkOrder(listed.filter(({ drawing }) => drawing))),
  ]);
}

/** For entries that have no order of their own. A package's names start with their place in the order of labeling. */
function inWorkOrder(answers: Answer[]): Answer[] {
  return sort(answers, ({ names: [name = ''] }) => posix.basename(name));
}

/** A guess that stands untouched was accepted only if the annotator came by, which the blanks around it tell. */
function unanswered(answers: Answer[], kind: NonNullable<Answers['listsAll']>): Answer[] {
  const unreached = stretchesOf(answers, (answer) => isBlank(answer) || answer.isUntouched === true).filter(
    ({ answers: own, isFirst, isLast }) =>
      own.filter(isBlank).length >= (isLast && (isFirst || kind !== 'sheet') ? 1 : FEWEST_UNREACHED),
  );
  return [
    ...unreached.flatMap((stretch) => stretch.answers),
    ...(kind === 'marks' ? answers.filter(isBlank) : []),
  ];
}

/** COCO, YOLO and VOC write an image that nobody has opened just as one with nothing in it. */
function undrawn(answers: Answer[]): Answer[] {
  const stretches = stretchesOf(
    answers,
    ({ drawing, isNothing }) => drawing?.objects.length === 0 && !isNothing,
  );
  const sizeOf = (some: Stretch[]): number => sum(some, (stretch) => stretch.answers.length);
  const drawn = answers.length - sizeOf(stretches);
  // How often an image is empty goes by the other stretches, so each that is set aside can give another away.
  for (let empty = stretches; ;) {
    const total = sizeOf(empty);
    const likely = empty.filter(({ answers: { length }, isFirst, isLast }) => {
      const chance = ((total - length + 1) / (drawn + total - length + 2)) ** length;
      const least = isFirst || isLast ? TOO_UNLIKELY.atAnEnd : TOO_UNLIKELY.anywhere / drawn;
      return length < FEWEST_UNREACHED || chance >= least;
    });
    if (likely.length === empty.length)
      return [...difference(stretches, empty)].flatMap((stretch) => stretch.answers);
    empty = likely;
  }
}

function stretchesOf(answers: Answer[], isBare: (answer: Answer) => boolean): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const [place, answer] of answers.entries()) {
    if (!isBare(answer)) open = undefined;
    else if (open) open.answers.push(answer);
    else stretches.push((open = { answers: [answer], isFirst: place === 0, isLast: false }));
  }
  if (open) open.isLast = true;
  return stretches;
}
