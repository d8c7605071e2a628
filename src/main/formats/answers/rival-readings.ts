// Which of a bundle's readings count, where it has several. Those that do not are left over.
import { posix } from 'node:path';
import { difference, group, intersection } from 'd3-array';
import { isImageName } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { boxAround } from '../boxes/shapes';
import { isListed, tagsOf, type Answer, type Hints } from './answers';
import type { BundleFiles, Leftover, Reading } from './bundle-files';
import { stemOf } from './sidecars';

/** Stands for the shapes that could not be read. */
const SOME_OBJECT = boxAround('object', [[0, 0, 1, 0, 1, 1]]);

export function isOfUse(answer: Answer, hints: Hints): boolean {
  if (!hints.task || (answer.unread && !answer.canvas)) return isListed(answer);
  const said = answer.unread
    ? { ...answer, label: { tags: tagsOf(answer), objects: [SOME_OBJECT] } }
    : answer;
  const label = hints.task.formats.labelIn(said, { ...hints, unmarkedEmpty: true });
  return label !== undefined && hints.task.narrow(label).length > 0;
}

/** `folders` are the classes that the `images` would have by their folders. */
export function chooseReadings(
  { byImage, whole }: BundleFiles,
  images: string[],
  folders: () => string[],
  hints: Hints,
): { readings: Reading[]; leftovers: Leftover[] } {
  const guesses = doubtfulGuesses(whole, folders, hints.classes ?? []);
  const sure = [...difference([...byImage, ...whole], guesses)];
  const hasBoxes = sure.some(({ answers }) => answers.some(({ label }) => label?.objects.length));
  // Class folders may have boxes beside their images, which a project of classes has no use for.
  const isUseful = ({ answers }: Reading): boolean =>
    answers.some((answer) => (!hints.task && hasBoxes ? answer.canvas : isOfUse(answer, hints)));
  const isIdle = (reading: Reading): boolean => !isUseful(reading) && reading.answers.some(isListed);
  const idle = sure.some(isIdle) && (sure.some(isUseful) || folders().length > 1) ? sure.filter(isIdle) : [];
  const leftOver = ({ files, format }: Reading): Leftover[] =>
    files.map((path) => ({
      path,
      reason: `It is ${format}, with nothing for this project's task.`,
      isLabels: false,
    }));
  return {
    readings: oneForEachImage([...difference(sure, idle)], images),
    leftovers: [...guesses.map(leftGuess), ...idle.flatMap(leftOver)],
  };
}

/**
 * A table of ratings or of weights reads like one of labels. So beside surer labels it must have some of their classes,
 * and of two such tables about one image neither counts.
 */
function doubtfulGuesses(readings: Reading[], folders: () => string[], known: string[]): Reading[] {
  const [guesses, sure] = [true, false].map((is) => readings.filter(({ isGuess = false }) => isGuess === is));
  if (guesses.length === 0) return [];
  const classesOf = ({ answers }: Reading): string[] => answers.flatMap(tagsOf);
  const classes = new Set([...folders(), ...known, ...sure.flatMap(classesOf)]);
  const strange = guesses.filter((guess) => !classesOf(guess).some((name) => classes.has(name)));
  if (sure.length > 0 || folders().length > 1) return strange;
  const share = (partsOf: (guess: Reading) => string[], other: Reading): boolean =>
    intersection(partsOf(guesses[0]), partsOf(other)).size > 0;
  const imagesOf = ({ answers }: Reading): string[] => answers.map(({ names }) => names[0]);
  return guesses.slice(1).some((other) => share(imagesOf, other) && !share(classesOf, other)) ? strange : [];
}

function leftGuess({ files: [path], answers }: Reading): Leftover {
  const values = [...new Set(answers.flatMap(tagsOf))].map((name) => `"${name}"`);
  const reason = `Nothing says that its values, such as ${someOf(values)}, are classes.`;
  const text = `${path} names images. ${reason} If they are, choose their column, and otherwise move it out.`;
  return { path, reason, isLabels: true, error: new UserError({ text, remedy: 'chooseLabelColumn' }) };
}

/**
 * The same images often come in several formats, and each goes by the first that marks something on it. Tables of
 * classes and the files of named annotators are votes, and so count as one format.
 */
function oneForEachImage(readings: Reading[], images: string[]): Reading[] {
  const kinds = readings.map(({ format, isByImage, answers }) =>
    isByImage || answers.some(({ canvas, annotator }) => canvas && !annotator) ? format : 'a table',
  );
  if (new Set(kinds).size < 2) return readings;

  const own = new Set(images);
  const imageOf = ({ names: [name] }: Answer): string =>
    own.has(name) ? name : isImageName(name) ? stemOf(name) : posix.basename(name);
  const said = readings.flatMap(({ answers }, place) => answers.map((answer) => ({ answer, place })));
  const chosen = new Map(
    [...group(said, ({ answer }) => imageOf(answer))].map(([image, ofImage]) => [
      image,
      (ofImage.find(({ answer }) => answer.label ?? answer.unread) ?? ofImage[0]).place,
    ]),
  );
  const placeOf = (image: string): number => chosen.get(image) ?? 0;
  return readings.map((reading, place) => {
    const isKept = (answer: Answer): boolean => kinds[placeOf(imageOf(answer))] === kinds[place];
    const lost = [...new Set(reading.answers.filter((answer) => !isKept(answer)).map(imageOf))];
    if (lost.length === 0) return reading;
    const formats = new Set(lost.map((image) => readings[placeOf(image)].format));
    const reason = `For ${count(lost.length, 'image')}, ${[...formats].join(' and ')} is read in its place.`;
    const unused = [
      { what: reading.isByImage ? reading.format : reading.files[0], reason },
      ...(reading.unused ?? []),
    ];
    return { ...reading, answers: reading.answers.filter(isKept), unused };
  });
}
