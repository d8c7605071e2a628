// A folder or an archive. Its files of labels come first, and then the folders that its images are in.
import { posix } from 'node:path';
import { group } from 'd3-array';
import { isImageName } from '../../common/files/file-names';
import { nameMatcher } from '../../common/files/match-names';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { NOTHING_HERE } from '../../domain/labels/task';
import { readVocBundle } from '../boxes/voc';
import { readYoloBundle } from '../boxes/yolo';
import { UnsureColumns } from '../label-tables/read-grid';
import { decodeText } from '../text/text';
import { readImageNetList } from '../vendors/cvat';
import { isPackagedExample } from '../vendors/vendor';
import { givesLabel, textsAmong, type Answer, type Answers, type Hints } from './answers';
import type { Bundle } from './bundle';
import { layoutOf } from './class-folders';
import { answersOfDocument } from './read-document';

const DOCUMENT = /\.(csv|tsv|txt|xlsx|jsonl?|ndjson|manifest|xml)$/i;
/** A fault in one of these is an error. Any other file may be about something else. */
const SURELY_LABELS = /^(labels?|metadata|annotations?|batch|_classes|results?|export|output)\.\w+$/i;
const NEVER_LABELS =
  /^(.*submission.*|readme.*|licen[cs]e.*|classes\.txt|tasks\.json|config\.xml|input\.(csv|manifest)|prelabels\.xml|paths\.csv|(captions|image_info|person_keypoints|stuff|panoptic)_.*\.json)$/i;
const CLASS_LIST = /(^|\/)(data\.ya?ml|obj\.names|classes\.txt|labelmap\.txt)$/i;
const PACKAGED = /(^|\/)\d{4,}-k[0-9a-f]{12}[^/]*$/i;

export async function answersOfBundle(bundle: Bundle, hints: Hints, counted?: string[]): Promise<Answers> {
  const isPackage = bundle.paths.some((path) => PACKAGED.test(path));
  const all = bundle.paths.filter((path) => isImageName(path) && !(isPackage && isPackagedExample(path)));
  const images = counted ?? all;
  const drawn = await boxesByImage(bundle, all);
  const wantsBoxes = hints.task?.hasBoxes ?? true;
  // Class folders may have boxes beside their images, which a project of classes has no use for.
  if (drawn && (wantsBoxes || new Set(textsAmong(...new Set(layoutOf(images).classes))).size < 2))
    return drawn;
  const listed = await filesOfLabels(bundle, all, hints);
  const answers = listed.flatMap((file) => file.answers);

  const named = new Set(
    answers.flatMap((answer) =>
      answer.classes.length > 0 || answer.isByModel || (wantsBoxes && answer.drawing) || answer.isNothing
        ? answer.names[0]
        : [],
    ),
  );
  const [unnamed, classes] = [
    images.filter((path) => !named.has(path)),
    new Set(answers.flatMap((answer) => answer.classes)),
  ];
  const layout = layoutOf(images, [...(hints.classes ?? []), ...classes]);
  // Beside a file of labels, folders are classes only if they are some of its classes.
  const areClasses =
    answers.length === 0 ||
    (!wantsBoxes && classes.size === 0) ||
    layout.classes.some((name) => name !== undefined && classes.has(name));
  const folderOf = new Map(
    images.map((path, place) => [path, areClasses ? layout.classes[place] : undefined]),
  );
  const byFolder = unnamed.map((path): Answer => ({
    names: [path],
    classes: textsAmong(folderOf.get(path)),
    fallback: posix.basename(path),
    isByFolder: true,
  }));

  const usesFolders = answers.length === 0 || byFolder.some((answer) => answer.classes.length > 0);
  const read = listed.filter((file) => file.answers.length > 0);
  const through =
    layout.lookedThrough.length > 0 ? [`looking through ${someOf(layout.lookedThrough, 5)}`] : [];
  return {
    format: [...new Set(read.map(({ format }) => format)), ...(usesFolders ? ['class folders'] : [])].join(
      ' and ',
    ),
    answers: answers.concat(byFolder),
    task: read.find(({ task }) => task)?.task,
    listsAll: read.find(({ listsAll }) => listsAll)?.listsAll,
    details: [
      ...(read.length > 0 ? [`from ${someOf(read.map(({ path }) => path))}`] : []),
      ...new Set(read.flatMap(({ details = [] }) => details)),
      ...(usesFolders ? through : []),
    ],
    warnings: [
      ...new Set(listed.flatMap(({ warnings = [] }) => warnings)),
      ...(usesFolders ? layout.warnings : []),
    ],
  };
}

/** The formats that have a file for each image. */
async function boxesByImage(bundle: Bundle, images: string[]): Promise<Answers | undefined> {
  const voc = await readVocBundle(bundle, images);
  const own = new Set(images);
  const elsewhere = voc?.answers.filter(({ names }) => !own.has(names[0])) ?? [];
  const found = voc
    ? {
        ...voc,
        answers: voc.answers
          .filter(({ names }) => own.has(names[0]))
          .concat(placed(elsewhere, 'Annotations/voc', images)),
      }
    : await readYoloBundle(bundle, images);
  if (!found?.answers.length) return undefined;
  return { ...found, task: 'boxes', listsAll: (await offersNothingHere(bundle)) ? 'marks' : undefined };
}

/** As an export from one of our CVAT packages does. An empty file then does not say it. */
async function offersNothingHere({ paths, read }: Bundle): Promise<boolean> {
  for (const path of paths.filter((name) => CLASS_LIST.test(name)))
    if ((await decodeText(await read(path))).text.includes(NOTHING_HERE)) return true;
  return false;
}

type Listed = Answers & { path: string };

/** Those that have labels, with each name as the path of the bundle's own image if it has one. */
async function filesOfLabels(bundle: Bundle, images: string[], hints: Hints): Promise<Listed[]> {
  const stemOf = (path: string): string => posix.parse(path).name;
  const stems = new Set(images.map(stemOf));
  const synsets = bundle.paths.find((path) => posix.basename(path) === 'synsets.txt');
  const documents = bundle.paths.filter(
    (path) =>
      DOCUMENT.test(path) &&
      path !== synsets &&
      !NEVER_LABELS.test(posix.basename(path)) &&
      !stems.has(stemOf(path)),
  );

  async function read(path: string): Promise<Answers> {
    const document = await bundle.read(path);
    return synsets && path.endsWith('.txt')
      ? readImageNetList(document, await bundle.read(synsets))
      : answersOfDocument(document, hints);
  }
  const listed: Listed[] = [];
  for (const path of documents) {
    try {
      const file = await read(path);
      const answers = placed(file.answers, path, images);
      if (answers.some((answer) => givesLabel(answer) || answer.isRejected))
        listed.push({ ...file, answers, path });
      else if (images.length === 0) listed.push({ ...file, path });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const isNeeded = images.length === 0 && (documents.length === 1 || synsets !== undefined);
      const isUnsure = error instanceof UnsureColumns;
      if (
        isNeeded ||
        (!isUnsure && SURELY_LABELS.test(posix.basename(path)) && !isVendorsClassList(path, bundle))
      )
        throw error;
      if (!/\.(txt|json|xml)$/i.test(path))
        listed.push({
          path,
          format: '',
          answers: [],
          warnings: [`A file was passed over. ${error.message}`],
        });
    }
  }
  return listed;
}

/** A package for CVAT or Ground Truth has a `labels.json` that only lists the classes. */
function isVendorsClassList(path: string, { paths }: Bundle): boolean {
  return paths.includes(posix.join(posix.dirname(path), 'instructions.html')) && path.endsWith('labels.json');
}

/** A name is looked for below its own file first. A file that names none of the images is about others. */
function placed(answers: Answer[], file: string, images: string[]): Answer[] {
  if (images.length === 0) return answers;
  const folder = posix.dirname(file);
  // `train.csv` names the images of `train/`, and FiftyOne's `labels.json` those of `data/`.
  const homes = [
    posix.join(folder, posix.parse(file).name),
    posix.join(folder, 'data'),
    folder,
    posix.dirname(folder),
    '.',
  ];
  const matchers = [...new Set(homes)].map((home) => {
    const prefix = home === '.' ? '' : `${home}/`;
    const own = images.flatMap((whole) =>
      whole.startsWith(prefix) ? { whole, path: whole.slice(prefix.length) } : [],
    );
    return nameMatcher(own, posix.basename(home));
  });
  const byName = group(images, (path) => posix.basename(path));
  let matched = 0;
  const all = answers.map((answer): Answer => {
    const [name = '', ...keys] = answer.names;
    const path = name.replaceAll('\\', '/');
    const namesakes = byName.get(posix.basename(path)) ?? [];
    // It may have the folders of another machine before it, or lack those of the export.
    const [image, another] =
      matchers.map((match) => match(name).map(({ whole }) => whole)).find(({ length }) => length > 0) ??
      namesakes.filter((own) => path.endsWith(`/${own}`) || own.endsWith(`/${path}`));
    if (image || namesakes.length > 0 || keys.length > 0 || PACKAGED.test(name)) matched++;
    return image && !another ? { ...answer, names: [image, ...keys], fallback: name } : answer;
  });
  return matched > 0 ? all : [];
}
