// A folder or an archive. Its files of labels come first, and then the folders that its images are in.
import { posix } from 'node:path';
import { difference, group, groups } from 'd3-array';
import { isImageName } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { NOTHING_HERE } from '../../domain/labels/task';
import type { Bundle } from '../files/bundle';
import { isPackagedExample } from '../vendors/vendor';
import { isListed, tagged, tagsOf, textsAmong, type Answer, type Answers, type Hints } from './answers';
import { readBundleFiles, type Leftover, type Reading } from './bundle-files';
import { classFoldersOf } from './class-folders';
import { masksAmong } from './masks';
import { PACKAGED } from './own-images';
import { stemOf } from './sidecars';

type Unused = NonNullable<Answers['unused']>;

const CLASS_LIST = /(^|\/)(data\.ya?ml|obj\.names|classes\.txt|labelmap\.txt)$/i;
const MASK = 'It is a mask, and masks cannot be read as labels.';

/** `counted` are the images of a folder that have been read, and that are not the pool's alone. */
export async function answersOfBundle(bundle: Bundle, hints: Hints, counted?: string[]): Promise<Answers> {
  const { all, masks, others } = contentsOf(bundle, hints, counted);
  const images = counted?.filter((path) => !masks.has(path)) ?? all;
  const isOfUse = (answer: Answer): boolean => isOfUseTo(hints, answer);
  const files = await readBundleFiles(bundle, others, all, hints);
  const leftovers = files.leftovers.concat(
    [...masks].map((path) => ({ path, reason: MASK, isLabels: true })),
  );
  const folderClasses = new Set(textsAmong(...new Set(classFoldersOf(images, hints.classes).classes)));
  const whole = withoutGuesses(
    files.whole,
    [...folderClasses, ...(hints.classes ?? [])],
    folderClasses,
    leftovers,
  );

  // Class folders may have boxes beside their images, which a project of classes has no use for.
  const useful = files.byImage.filter(({ answers }) => answers.some(isOfUse));
  const hasOthers = folderClasses.size > 1 || whole.some(({ answers }) => answers.some(isOfUse));
  const byImage = useful.length > 0 || hasOthers ? useful : files.byImage;
  for (const reading of difference(files.byImage, byImage))
    leaveOver(reading, leftovers, `It is ${reading.format}, with nothing for this project's task.`);
  const readings = oneForEachImage(byImage, whole, all, leftovers);
  const answers = readings.flatMap((reading) => reading.answers);

  const unread = leftovers.filter(({ isLabels }) => isLabels);
  if (byImage.length === 0 && !answers.some(isOfUse))
    refuseFor(unread, answers.length + all.length === 0 ? leftovers : []);
  // An image whose sidecar could not be read is not one that nothing is said of.
  const named = new Set([
    ...answers.flatMap((answer) =>
      byImage.length > 0 || isOfUse(answer) || answer.isByModel ? answer.names[0] : [],
    ),
    ...unread.flatMap(({ image }) => image ?? []),
  ]);
  const bare = images.filter((path) => !named.has(path));
  const rest =
    byImage.length > 0
      ? withoutFiles(
          byImage,
          bare,
          unread.every(({ image, reason }) => image ?? reason === MASK),
          hints,
        )
      : byFolders(images, new Set(bare), answers, unread.length === 0, hints);

  const parts = [...readings.filter((reading) => reading.answers.length > 0), rest];
  const paths = readings
    .slice(byImage.length)
    .flatMap((reading) => (reading.answers.length > 0 ? reading.files : []));
  const hasMarks = byImage.length > 0 && (await hasMarkForNothing(bundle, hints));
  return {
    format: textsAmong(...new Set(parts.map(({ format }) => format))).join(' and '),
    answers: answers.concat(rest.answers),
    unused: [
      ...grouped(leftovers),
      ...files.unusedParts,
      ...[...readings, rest].flatMap(({ unused = [] }) => unused),
    ],
    hasLists: parts.some(({ hasLists }) => hasLists),
    listsAll: hasMarks ? 'marks' : parts.find(({ listsAll }) => listsAll)?.listsAll,
    details: [
      ...(paths.length > 0 ? [`from ${someOf(paths)}`] : []),
      ...new Set(parts.flatMap(({ details = [] }) => details)),
    ],
    warnings: [...new Set([...readings, rest].flatMap(({ warnings = [] }) => warnings))],
  };
}

function contentsOf({ paths }: Bundle, { classes }: Hints, counted: string[] = []) {
  const isPackage = paths.some((path) => PACKAGED.test(path));
  const pictures = paths.filter((path) => isImageName(path) && !(isPackage && isPackagedExample(path)));
  // An image may have been known by its content.
  const [masks, read] = [masksAmong(pictures, classes), new Set(counted)];
  return {
    all: pictures.filter((path) => !masks.has(path)),
    masks,
    others: paths.filter((path) => !isImageName(path) && !read.has(path)),
  };
}

function isOfUseTo(hints: Hints, answer: Answer): boolean {
  if (!hints.task || answer.unread) return isListed(answer);
  const label = hints.task.formats.labelIn(answer, { ...hints, unmarkedEmpty: true });
  return label !== undefined && hints.task.narrow(label).length > 0;
}

function leaveOver({ files }: Reading, leftovers: Leftover[], reason: string): void {
  for (const path of files) leftovers.push({ path, reason, isLabels: false });
}

/** A table of ratings or of weights reads like one of labels. Beside surer labels, it must have some of their classes. */
function withoutGuesses(
  readings: Reading[],
  known: string[],
  folderClasses: Set<string>,
  leftovers: Leftover[],
): Reading[] {
  const sure = readings.filter(({ isGuess }) => !isGuess);
  if (sure.length === readings.length || (sure.length === 0 && folderClasses.size < 2)) return readings;
  const classes = new Set([...known, ...sure.flatMap(({ answers }) => answers.flatMap(tagsOf))]);
  return readings.filter((reading) => {
    const tags = [...new Set(reading.answers.flatMap(tagsOf))];
    if (!reading.isGuess || tags.some((name) => classes.has(name))) return true;
    const [path] = reading.files;
    const reason = `Nothing says that its values, such as ${someOf(tags.map((name) => `"${name}"`))}, are classes.`;
    const text = `${path} names these images. ${reason} If they are, choose their column.`;
    leftovers.push({
      path,
      reason,
      isLabels: true,
      error: new UserError({ text, remedy: 'chooseLabelColumn' }),
    });
    return false;
  });
}

/**
 * The same images often come in several formats. Each goes by the first format that marks something on it, and the
 * files that are about many images count as one format, the last.
 */
function oneForEachImage(
  byImage: Reading[],
  whole: Reading[],
  images: string[],
  leftovers: Leftover[],
): Reading[] {
  if (byImage.length === 0) return whole;
  const isDrawn = ({ answers }: Reading): boolean => answers.some(({ canvas }) => canvas);
  const hasBoxes = byImage.some(isDrawn);
  const alike = hasBoxes ? whole.filter(isDrawn) : whole;
  for (const reading of difference(whole, alike))
    leaveOver(reading, leftovers, `It has no boxes, and ${byImage[0].format} is read in its place.`);
  if (byImage.length + alike.length === 1) return byImage;

  const own = new Set(images);
  const imageOf = ({ names: [name] }: Answer): string =>
    own.has(name) ? name : isImageName(name) ? stemOf(name) : posix.basename(name);
  const isMarked = ({ label, unread }: Answer): boolean => Boolean(label ?? unread);
  const all = [...byImage, ...alike];
  const rankOf = (place: number): number => Math.min(place, byImage.length);
  const said = all.flatMap(({ answers }, place) =>
    answers.map((answer) => ({ answer, rank: rankOf(place) })),
  );
  const ranks = new Map(
    [...group(said, ({ answer }) => imageOf(answer))].map(([image, ofImage]) => [
      image,
      (ofImage.find(({ answer }) => isMarked(answer)) ?? ofImage[0]).rank,
    ]),
  );
  return all.map((reading, place) => {
    const isKept = (answer: Answer): boolean => ranks.get(imageOf(answer)) === rankOf(place);
    const lost = [...new Set(reading.answers.filter((answer) => !isKept(answer)).map(imageOf))];
    const formats = new Set(lost.map((image) => all[ranks.get(image) ?? 0].format));
    const reason = `For ${count(lost.length, 'image')}, ${[...formats].join(' and ')} is read in its place.`;
    const unused =
      lost.length > 0 ? [{ what: place < byImage.length ? reading.format : reading.files[0], reason }] : [];
    return {
      ...reading,
      answers: reading.answers.filter(isKept),
      unused: unused.concat(reading.unused ?? []),
    };
  });
}

/** Nothing has been read. With no images either, any file that `failed` is the cause. */
function refuseFor(unread: Leftover[], failed: Leftover[]): void {
  const causes = unread.length > 0 ? unread : failed.filter(({ error }) => error);
  const [first] = causes;
  if (!first) return;
  if (first.error && (causes.length === 1 || first.error.remedy)) throw first.error;
  const [masks, files] = [true, false].map((isMask) =>
    causes.filter(({ reason }) => (reason === MASK) === isMask).map(({ path }) => path),
  );
  throw new UserError(
    files.length > 0
      ? `These files look like labels, and cannot be read: ${someOf(files)}. ${first.error?.message ?? 'Convert them to COCO, YOLO, Pascal VOC or a table.'} If they are no labels, move them out.`
      : `These pictures are masks, which cannot be read as labels: ${someOf(masks)}. Convert them to boxes or outlines. If the folders are the classes, move the masks out.`,
  );
}

/** The images that have no file of their own. A format may say what that means, unless an unread file might too. */
function withoutFiles(byImage: Reading[], bare: string[], isAllRead: boolean, { ownImages }: Hints): Reading {
  const own = new Set(ownImages);
  const completions = byImage.flatMap(
    ({ complete }) => complete?.(bare, (image) => isAllRead && own.has(image)) ?? [],
  );
  const answers = completions.flatMap((completion) => completion.answers);
  const named = new Set(answers.map(({ names }) => names[0]));
  return {
    format: '',
    files: [],
    answers,
    warnings: completions.flatMap(({ warnings = [] }) => warnings),
    unused: bare.flatMap((what) =>
      own.has(what) && !named.has(what) ? { what, reason: 'No file here labels it.' } : [],
    ),
  };
}

/** Beside a file of labels, folders are classes only if they are some of its classes, and no other file was left unread. */
function byFolders(
  images: string[],
  bare: Set<string>,
  listed: Answer[],
  isAllRead: boolean,
  hints: Hints,
): Reading {
  const classes = new Set(listed.flatMap(tagsOf));
  const { classes: folders, ...how } = classFoldersOf(images, [...(hints.classes ?? []), ...classes]);
  const areClasses =
    isAllRead &&
    (!listed.some((answer) => isOfUseTo(hints, answer)) || folders.some((name) => name && classes.has(name)));
  const answers = images.flatMap((path, place): Answer[] => {
    const label = tagged(areClasses ? textsAmong(folders[place]) : []);
    return bare.has(path) ? [{ names: [path], label, fallback: posix.basename(path), isByFolder: true }] : [];
  });
  const isUsed = listed.length === 0 || answers.some(({ label }) => label);
  return { answers, files: [], ...(isUsed ? { format: 'class folders', ...how } : { format: '' }) };
}

/** An export from one of our CVAT packages has a class for saying "nothing here". An empty file then does not say it. */
async function hasMarkForNothing({ paths, read }: Bundle, { yolo }: Hints): Promise<boolean> {
  if (yolo?.names) return Object.values(yolo.names.names).includes(NOTHING_HERE);
  const lists = await Promise.all(paths.filter((path) => CLASS_LIST.test(path)).map(read));
  return lists.some(({ text }) => text.includes(NOTHING_HERE));
}

/** Files that are left for one reason are one entry. Those that look like labels come first. */
function grouped(leftovers: Leftover[]): Unused {
  const sorted = [true, false].flatMap((isLabels) =>
    leftovers.filter((leftover) => leftover.isLabels === isLabels),
  );
  return groups(sorted, ({ reason }) => reason).map(([reason, own]) => ({
    what: someOf(own.map(({ path }) => path)),
    reason,
  }));
}
