// A folder or an archive. Its files of labels come first, and then the folders that its images are in.
import { posix } from 'node:path';
import { isImageName } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { NOTHING_HERE } from '../../domain/labels/task';
import type { Bundle } from '../files/bundle';
import { readImageNetList } from '../vendors/cvat';
import { isPackagedExample } from '../vendors/vendor';
import { tagged, tagsOf, textsAmong, type Answer, type Answers, type Hints } from './answers';
import { classFoldersOf } from './class-folders';
import { PACKAGED, withOwnImages } from './own-images';
import { answersOfDocument, BUNDLE_READERS } from './readers';

const DOCUMENT = /\.(csv|tsv|txt|xlsx|jsonl?|ndjson|manifest|xml)$/i;
/** A fault in one of these is an error. Any other file may be about something else. */
const SURELY_LABELS = /^(labels?|metadata|annotations?|batch|_classes|results?|export|output)\.\w+$/i;
const NEVER_LABELS =
  /^(.*submission.*|readme.*|licen[cs]e.*|(classes|synsets)\.txt|tasks\.json|config\.xml|input\.manifest|prelabels\.xml|paths\.csv|(captions|image_info|person_keypoints|stuff|panoptic)_.*\.json)$/i;
const CLASS_LIST = /(^|\/)(data\.ya?ml|obj\.names|classes\.txt|labelmap\.txt)$/i;

export async function answersOfBundle(bundle: Bundle, hints: Hints, counted?: string[]): Promise<Answers> {
  const isPackage = bundle.paths.some((path) => PACKAGED.test(path));
  const all = bundle.paths.filter((path) => isImageName(path) && !(isPackage && isPackagedExample(path)));
  const images = counted ?? all;
  function isOfUse(answer: Answer): boolean {
    if (!hints.task || answer.unread) return isListed(answer);
    const label = hints.task.formats.labelIn(answer, { ...hints, unmarkedEmpty: true });
    return label !== undefined && hints.task.narrow(label).length > 0;
  }

  const byImage = await filesByImage(bundle, all);
  // Class folders may have boxes beside their images, which a project of classes has no use for.
  if (
    byImage &&
    (byImage.answers.some(isOfUse) || new Set(classFoldersOf(images).classes.filter(Boolean)).size < 2)
  )
    return byImage;
  const listed = await filesOfLabels(bundle, all, hints);
  const answers = listed.flatMap((file) => file.answers);

  const named = new Set(answers.flatMap((answer) => (isOfUse(answer) ? answer.names[0] : [])));
  const classes = new Set(answers.flatMap(tagsOf));
  const folders = classFoldersOf(images, [...(hints.classes ?? []), ...classes]);
  // Beside a file of labels, folders are classes only if they are some of its classes.
  const areClasses = named.size === 0 || folders.classes.some((name) => name && classes.has(name));
  for (const { isByModel, names } of answers) if (isByModel) named.add(names[0]);
  const byFolder = images.flatMap((path, place): Answer[] => {
    const label = tagged(areClasses ? textsAmong(folders.classes[place]) : []);
    return named.has(path)
      ? []
      : [{ names: [path], label, fallback: posix.basename(path), isByFolder: true }];
  });

  const read = listed.filter((file) => file.answers.length > 0);
  const usesFolders = answers.length === 0 || byFolder.some(({ label }) => label);
  const ofFolders = usesFolders ? [{ format: 'class folders', ...folders }] : [];
  return {
    format: [...new Set([...read, ...ofFolders].map(({ format }) => format))].join(' and '),
    answers: answers.concat(byFolder),
    unused: listed.flatMap(({ path, unused = [] }) =>
      unused.map(({ what, reason }) => ({ what: `${path}, ${what}`, reason })),
    ),
    hasLists: read.some(({ hasLists }) => hasLists),
    listsAll: read.find(({ listsAll }) => listsAll)?.listsAll,
    details: [
      ...(read.length > 0 ? [`from ${someOf(read.map(({ path }) => path))}`] : []),
      ...new Set([...read, ...ofFolders].flatMap(({ details = [] }) => details)),
    ],
    warnings: [...new Set([...listed, ...ofFolders].flatMap(({ warnings = [] }) => warnings))],
  };
}

function isListed({ label, canvas, unread }: Answer): boolean {
  return Boolean(label ?? canvas ?? unread);
}

async function filesByImage(bundle: Bundle, images: string[]): Promise<Answers | undefined> {
  let found: Answers | undefined;
  for (const read of BUNDLE_READERS) found ??= await read(bundle, images);
  if (!found?.answers.length) return undefined;
  // An export from one of our CVAT packages has a class for saying "nothing here". An empty file then does not say it.
  const lists = await Promise.all(bundle.paths.filter((path) => CLASS_LIST.test(path)).map(bundle.read));
  return lists.some(({ text }) => text.includes(NOTHING_HERE)) ? { ...found, listsAll: 'marks' } : found;
}

/** Those that have labels, with each name as the path of the bundle's own image if it has one. */
async function filesOfLabels({ paths, read }: Bundle, images: string[], hints: Hints) {
  const stemOf = (path: string): string => posix.parse(path).name;
  const stems = new Set(images.map(stemOf));
  const synsets = paths.find((path) => posix.basename(path) === 'synsets.txt');
  const documents = paths.filter(
    (path) => DOCUMENT.test(path) && !NEVER_LABELS.test(posix.basename(path)) && !stems.has(stemOf(path)),
  );
  const isEachNeeded = images.length === 0 && (documents.length === 1 || synsets !== undefined);
  // A package for CVAT or Ground Truth has a `labels.json` that only lists the classes.
  const isSurelyLabels = (path: string): boolean =>
    SURELY_LABELS.test(posix.basename(path)) &&
    !(path.endsWith('labels.json') && paths.includes(path.replace(/labels\.json$/, 'instructions.html')));

  const listed: (Answers & { path: string })[] = [];
  for (const path of documents) {
    try {
      const file =
        synsets && path.endsWith('.txt')
          ? readImageNetList(await read(path), await read(synsets))
          : answersOfDocument(await read(path), hints);
      const answers = withOwnImages(file.answers, path, images);
      if (images.length === 0 || answers.some(isListed)) listed.push({ ...file, answers, path });
    } catch (error) {
      if (!(error instanceof UserError) || isEachNeeded) throw error;
      const isUnsure = error.remedy === 'choosePathColumn' || error.remedy === 'chooseLabelColumn';
      if (!isUnsure && isSurelyLabels(path)) throw error;
      const warnings = [`A file was passed over. ${error.message}`];
      if (!/\.(txt|json|xml)$/i.test(path)) listed.push({ path, format: '', answers: [], warnings });
    }
  }
  return listed;
}
