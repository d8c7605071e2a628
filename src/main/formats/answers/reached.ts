// A file that lists every image of an order does not say how far its annotator came. The stretches with no marks do.
import { posix } from 'node:path';
import { sort } from 'd3-array';
import { isBlank, type Answer, type Answers } from './answers';

/** One or two blanks between answers are skips, as the instructions have it. */
const FEWEST_UNREACHED = 3;

/** The entries of a vendor's file that nobody may have looked at. Their images are still owed. */
export function unreachedIn({ answers, listsAll }: Answers): Set<Answer> {
  const listed = answers.filter(({ isByFolder }) => !isByFolder);
  // Folders have no order of their own. A package's names start with their place in the order of labeling.
  const sorted = sort(
    answers.filter(({ isByFolder }) => isByFolder),
    ({ names }) => posix.basename(names[0]),
  );
  return new Set([
    ...(listsAll ? inBlankStretches(listed, listsAll) : []),
    ...inBlankStretches(sorted, 'sheet'),
    // COCO, YOLO and VOC write an image that nobody has opened just as one with nothing in it.
    ...listed.filter((answer) => isBlank(answer) && (listsAll === 'marks' || answer.canvas)),
  ]);
}

/** A guess that stands untouched was accepted only if the annotator came by, which the blanks around it tell. */
function inBlankStretches(answers: Answer[], kind: Answers['listsAll']): Answer[] {
  const stretches: Answer[][] = [[]];
  for (const answer of answers)
    if (isBlank(answer) || answer.isUntouched) stretches[stretches.length - 1].push(answer);
    else stretches.push([]);
  // Only in a sheet that someone has worked on can the last image be a skip.
  const unfinished = kind !== 'sheet' || stretches.length === 1 ? stretches.at(-1) : undefined;
  return stretches
    .filter((stretch) => stretch.filter(isBlank).length >= (stretch === unfinished ? 1 : FEWEST_UNREACHED))
    .flat();
}
