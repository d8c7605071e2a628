// A folder or an archive. Its files of labels come first, and then the folders that its images are in.
import { posix } from 'node:path';
import { groups } from 'd3-array';
import { once } from '../../common/control/once';
import { isImageName } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { NOTHING_HERE } from '../../domain/labels/task';
import type { Bundle } from '../files/bundle';
import { readMaskFolders } from '../masks/mask-folders';
import { isPackagedExample } from '../vendors/vendor';
import { tagged, tagsOf, textsAmong, type Answer, type Answers, type Hints } from './answers';
import { readBundleFiles, type Leftover, type Reading } from './bundle-files';
import { classFoldersOf } from './class-folders';
import { findMasks } from './masks-by-look';
import { PACKAGED } from './own-images';
import { chooseReadings, isOfUse } from './rival-readings';

type Unused = NonNullable<Answers['unused']>;

const CLASS_LIST = /(^|\/)(data\.ya?ml|obj\.names|classes\.txt|labelmap\.txt)$/i;
const FILE_OF_SHAPES = /\.(json|xml|ya?ml)$|(^|\/)labels\/.*\.txt$/i;
const MASK = 'It is a mask, and only a project of masks takes those as labels.';

/** `counted` are the images of a folder that have been read, and that are not the pool's alone. */
export async function answersOfBundle(bundle: Bundle, hints: Hints, counted?: string[]): Promise<Answers> {
  const { all, masks, others } = await contentsOf(bundle, hints, counted);
  const images = counted?.filter((path) => !masks.has(path)) ?? all;
  const files = await readBundleFiles(bundle, others, all, hints);
  const folders = once(() => textsAmong(...new Set(classFoldersOf(images, hints.classes).classes)));
  // With no task yet, masks are the labels only where nothing else is, as they often come beside boxes or class folders.
  const areWanted = () =>
    hints.task?.formats.drawsMasks ??
    (files.byImage.length + files.whole.length === 0 && folders().length < 2);
  const ofMasks =
    masks.size > 0 && areWanted() ? await readMaskFolders(bundle, [...masks], all, hints) : undefined;
  if (ofMasks) files.byImage.unshift({ ...ofMasks, isByImage: true });
  const { readings, leftovers: rivals } = chooseReadings(files, all, folders, hints);
  const taken = new Set(ofMasks?.files);
  const reason = ofMasks ? 'It is another kind of mask than that of the classes.' : MASK;
  const leftovers = files.leftovers
    .concat(
      rivals,
      [...masks].map((path) => ({ path, reason, isLabels: !ofMasks })),
    )
    .filter(({ path }) => !taken.has(path));
  const answers = readings.flatMap((reading) => reading.answers);
  const byImage = readings.filter(({ isByImage }) => isByImage);
  const useful =
    byImage.length > 0 ? answers : answers.filter((answer) => answer.isByModel ?? isOfUse(answer, hints));

  const unread = leftovers.filter(({ isLabels }) => isLabels);
  if (useful.length === 0) refuseFor(unread, answers.length + all.length === 0 ? leftovers : []);
  // An image whose sidecar could not be read is not one that nothing is said of.
  const named = new Set([
    ...useful.map(({ names }) => names[0]),
    ...unread.flatMap(({ image }) => image ?? []),
  ]);
  const bare = images.filter((path) => !named.has(path));
  const areRestRead = unread.every(({ image, reason }) => image ?? reason === MASK);
  const rest =
    byImage.length > 0
      ? withoutFiles(byImage, bare, areRestRead, hints)
      : byFolders(images, new Set(bare), answers, unread.length === 0, hints);

  const parts = [...readings.filter((reading) => reading.answers.length > 0), rest];
  const paths = parts.flatMap((part) => (part.isByImage ? [] : part.files));
  const hasMarks = byImage.length > 0 && (await hasMarkForNothing(bundle, hints));
  return {
    format: textsAmong(...new Set(parts.map(({ format }) => format))).join(' and '),
    answers: answers.concat(rest.answers),
    unused: [
      ...grouped(leftovers),
      ...files.unusedParts,
      ...[...readings, rest].flatMap(({ unused = [] }) => unused),
    ],
    areMaskImages: ofMasks && true,
    hasLists: parts.some(({ hasLists }) => hasLists),
    listsAll: hasMarks ? 'marks' : parts.find(({ listsAll }) => listsAll)?.listsAll,
    details: [
      ...(paths.length > 0 ? [`from ${someOf(paths)}`] : []),
      ...new Set(parts.flatMap(({ details = [] }) => details)),
    ],
    warnings: [...new Set([...readings, rest].flatMap(({ warnings = [] }) => warnings))],
  };
}

async function contentsOf(
  { paths, folder, sourceOf }: Bundle,
  { classes, task }: Hints,
  counted: string[] = [],
) {
  const isPackage = paths.some((path) => PACKAGED.test(path));
  const pictures = paths.filter((path) => isImageName(path) && !(isPackage && isPackagedExample(path)));
  const masks = await findMasks(pictures, async (path) => (await sourceOf(path)).read(), {
    classes,
    folder,
    // Beside a file of shapes, flat pictures are what that is about, such as scans in black and white.
    areExpected: task?.formats.drawsMasks && !paths.some((path) => FILE_OF_SHAPES.test(path)),
  });
  // An image may have been known by its content.
  const read = new Set(counted);
  return {
    all: pictures.filter((path) => !masks.has(path)),
    masks,
    others: paths.filter((path) => !isImageName(path) && !read.has(path)),
  };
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
      : `These pictures are masks, which only a project of masks takes as labels: ${someOf(masks)}. Start one for them. If the folders are the classes, move the masks out.`,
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
    (!listed.some((answer) => isOfUse(answer, hints)) || folders.some((name) => name && classes.has(name)));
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
