// A table can have a million rows, so it is read and matched here, while the engine goes on answering.
import { index, range } from 'd3-array';
import { TASKS } from '../../../../tasks';
import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { UserError } from '../../../common/messages/errors';
import type { Skipped } from '../../../domain/items/item';
import type { ReadingChoices, TablePreview } from '../../../domain/labels/reading';
import type { TaskName } from '../../../domain/labels/task';
import { fiftyOneRecords } from '../../../formats/answers/fiftyone';
import { labeledAmong } from '../../../formats/answers/read-answers';
import { contentOf } from '../../../formats/answers/readers';
import { regionColumnsOf } from '../../../formats/boxes/label-studio-regions';
import { hasObservations } from '../../../formats/camtrap-dp/tables';
import { previewOfFields } from '../../../formats/drawing-tools/class-field';
import { viaRecords } from '../../../formats/drawing-tools/via';
import { isBundle } from '../../../formats/files/bundle';
import { parsed, readDocument } from '../../../formats/files/document';
import { columnsOf, titleOf } from '../../../formats/label-tables/columns';
import { isPackagedExample } from '../../../formats/vendors/vendor';
import { scanFolder } from '../../../images/scan';
import { onPoolFrames } from '../../../sources/clips/pool-frames';
import { identifier, packagedCopies } from '../../../sources/identify';
import { locate } from '../../../sources/locate';
import { withOrientations } from '../../../sources/reading/orientations';
import { requireLabelFile } from '../../../store/label-sources';
import { isProject, Project } from '../../../store/project';
import { poolSourceAround } from '../../../store/sources';
import { hintsFor, readForTask, type ProjectHints, type TaskAnswers } from '../../labels/read-for-task';
import { itemsFor, matchLabels, type ReadLabels } from '../label-matching';
import { choicesFor, stampFor } from '../label-stamp';
import { checkLabels, type LabelInput } from '../locate-inputs';

interface OfInput {
  project: string;
  input: LabelInput;
}

const ROWS_PREVIEWED = 8;

/** `found` are the images of a folder that is not saved yet. */
export async function readInput(
  project: Project,
  { input, found }: { input: LabelInput; found?: string[] },
  work: Work,
): Promise<ReadLabels> {
  const { db } = project;
  const choices = choicesFor(db, input);
  const images = input.kind === 'folder' ? (found ?? itemsFor(db, input).map(({ path }) => path)) : undefined;
  const ownImages = poolSourceAround(db, input.location) ? undefined : images;
  const read = await readAnswersOf(
    input,
    { ...hintsFor(db, choices), ownImages, stage: (name, total) => work.stage(name, total) },
    images,
  );
  const finder = once(() => {
    const items = found?.map((path, id) => ({ id, folder: input.location, path })) ?? itemsFor(db, input);
    return {
      identify: identifier(new Map(), items, read.answers),
      items: index(items, ({ id }) => id),
    };
  });
  const { entries, unused } = await onPoolFrames(project, read.answers, () => itemsFor(db, input), work);
  const answers = await withOrientations(project.cache, entries, (answer) => {
    const identity = finder().identify(answer);
    return 'id' in identity ? finder().items.get(identity.id) : undefined;
  });
  return { ...read, answers, unused: unused.concat(read.unused ?? []), choices };
}

export function labeledIn({ db }: Project, readFrom: string, images: string[]): Promise<string[]> {
  return labeledAmong(images, readFrom, hintsFor(db));
}

async function readAnswersOf(
  { kind, readFrom }: LabelInput,
  hints: ProjectHints,
  images?: string[],
): Promise<TaskAnswers> {
  // In the owner's own dataset, an image with no mark is a background.
  const read = await readForTask(readFrom, { ...hints, unmarkedEmpty: true }, images);
  if (kind === 'table' && !read.answers.some(({ label }) => label))
    throw new UserError(`${readFrom} has no row with a label. Fill in its label column.`);
  return read;
}

/** Returns the task that it has labels of. The project may not exist yet, and `task` is the one that it is about to get. */
export async function taskShownBy({
  project,
  input,
  task,
}: OfInput & { task?: TaskName }): Promise<TaskName> {
  const { hints, isUnchanged } = isProject(project)
    ? await Project.with(project, async ({ db }) => ({
        hints: hintsFor(db, choicesFor(db, input)),
        isUnchanged: (await stampFor(db, input)).holds(),
      }))
    : { hints: input.choices as ProjectHints, isUnchanged: false };
  if (isUnchanged && hints.task) return hints.task.name;
  return (await readAnswersOf(input, { ...hints, ...(task && { task: TASKS[task] }), isGlance: true })).task;
}

export async function listUnused(
  project: Project,
  { source, offset = 0, limit = Infinity }: { source: number; offset?: number; limit?: number },
  work: Work,
): Promise<{ total: number; entries: Skipped[] }> {
  work.stage('Reading the labels');
  const { location, choices, kind } = requireLabelFile(project.db, source);
  const input = { ...(await checkLabels(location, choices)), kind };
  const { unused } = matchLabels(project.db, input, await readInput(project, { input }, work));
  return { total: unused.length, entries: unused.slice(offset, offset + limit) };
}

/** Null if it is no table. Whatever else is wrong with it is left for the reading itself to say. */
export async function previewTable(
  { db }: Project,
  { file, ...choices }: ReadingChoices & { file: string },
): Promise<TablePreview | null> {
  try {
    const [{ location }, hints] = [await locate(file, 'labels'), hintsFor(db, choices)];
    if (await isBundle(location)) return null;
    const document = parsed(await readDocument(location, hints.encoding));
    if (hasObservations(document)) return null;
    const records = viaRecords(document, hints) ?? fiftyOneRecords(document);
    if (records) return previewOfFields(records, hints, ROWS_PREVIEWED);
    const content = contentOf(document, hints);
    const [grid] = Array.isArray(content) ? content : [];
    if (!grid || grid.rows.length === 0 || regionColumnsOf(grid).length > 0) return null;
    const { folder, name, image, classes, rivals, box } = columnsOf(grid, file, hints);
    // A tool's export in which nothing is marked has no column to choose, and boxes may do without one.
    if (
      image !== undefined ||
      ((grid.submitted || (box && name !== undefined)) && classes.length + rivals.length === 0)
    )
      return null;
    const titlesOf = (columns: (number | undefined)[]): string[] =>
      columns.flatMap((column) => (column === undefined ? [] : titleOf(grid, column)));
    return {
      columns: titlesOf(range(grid.headings.length)),
      rows: grid.rows.slice(0, ROWS_PREVIEWED),
      pathColumns: titlesOf([folder, name]),
      labelColumns: titlesOf(classes),
    };
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}

/** Whether a folder has copies from the project's packages, as when a vendor has sorted them, and images besides. */
export async function searchForCopies(
  { db }: Project,
  { folder }: { folder: string },
): Promise<{ hasCopies: boolean; hasOthers: boolean }> {
  const paths: string[] = [];
  for await (const { path, problem } of scanFolder(folder))
    if (!problem && !isPackagedExample(path)) paths.push(path);
  const { size } = packagedCopies(db, paths);
  return { hasCopies: size > 0, hasOthers: size < paths.length };
}
