// A table can have a million rows, so it is read and matched here, while the engine goes on answering.
import { keyOf } from '../../../common/digest';
import { UserError } from '../../../common/errors';
import type { Work } from '../../../common/work';
import type { Skipped } from '../../../domain/item';
import type { Answer } from '../../../formats/answers';
import { readAnswers } from '../../../formats/read-answers';
import { isPackagedExample } from '../../../formats/vendors/vendor';
import { scanFolder } from '../../../images/scan';
import { itemsWithKeys, packagedCopies } from '../../../sources/identify';
import { keysIn } from '../../../store/export-keys';
import { labelFiles, requireLabelFile, UNUSED_KEPT } from '../../../store/label-sources';
import { Project } from '../../../store/project';
import { stateOfSources } from '../../../store/sources';
import { checkLabels, type LabelInput } from '../locate-inputs';
import { matchLabels, type MatchedLabels } from '../label-matching';

export async function readListing(file: string): Promise<Answer[]> {
  const { answers } = await readAnswers(file);
  if (answers.every(({ classes, isRejected }) => classes.length === 0 && !isRejected))
    throw new UserError(`${file} has no row with a label. Fill in its label column.`);
  return answers;
}

export async function checkListing(file: string): Promise<void> {
  await readListing(file);
}

/** It is `answers` if it has export keys of this project. */
export async function matchTable(
  { project, input }: { project: string; input: LabelInput },
  work: Work,
): Promise<MatchedLabels | 'unchanged' | 'answers'> {
  work.stage('Reading the labels');
  const rows = await readListing(input.location);
  return Project.with(project, ({ db }) => {
    const known = labelFiles(db).find(({ location }) => location === input.location);
    if (known?.matchedIn === stateOfSources(db, { poolOnly: true }) && known.content === keyOf(rows))
      return 'unchanged';
    if (itemsWithKeys(db, keysIn(rows.flatMap(({ names }) => names))).size > 0) return 'answers';
    const matched = matchLabels(db, input, rows);
    return { ...matched, unused: matched.unused.slice(0, UNUSED_KEPT) };
  });
}

export function listUnused(
  {
    project,
    source,
    offset = 0,
    limit = Infinity,
  }: { project: string; source: number; offset?: number; limit?: number },
  work: Work,
): Promise<{ total: number; entries: Skipped[] }> {
  work.stage('Reading the labels');
  return Project.with(project, async ({ db }) => {
    const input = await checkLabels(requireLabelFile(db, source).location);
    const { unused } = matchLabels(
      db,
      input,
      input.listing === undefined ? undefined : await readListing(input.listing),
    );
    return { total: unused.length, entries: unused.slice(offset, offset + limit) };
  });
}

/** Whether a folder has copies from the project's packages, as when a vendor has sorted them, and images besides. */
export async function searchForCopies({
  project,
  folder,
}: {
  project: string;
  folder: string;
}): Promise<{ hasCopies: boolean; hasOthers: boolean }> {
  const paths: string[] = [];
  for await (const { path } of scanFolder(folder)) if (!isPackagedExample(path)) paths.push(path);
  const { size } = await Project.with(project, ({ db }) => packagedCopies(db, paths));
  return { hasCopies: size > 0, hasOthers: size < paths.length };
}
