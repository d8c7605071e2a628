import { groups } from 'd3-array';
import { taskOf } from '../../../tasks';
import { agree } from '../../../tasks/voting';
import { count, firstOf, someOf } from '../../common/messages/words';
import type { MetadataTable } from '../../domain/attributes/attribute';
import type { LabelSource } from '../../domain/labels/record';
import type { Message } from '../../domain/values/message';
import { tablesThatAre } from '../../sources/attributes/table-column';
import { folderIsAway } from '../../sources/item-file';
import { isAway } from '../../sources/presence';
import { labelReader } from '../../store/label-values';
import { changedLabeled, labeledCopies, missingLabeled } from '../../store/labels';
import { metadataTables } from '../../store/metadata';
import { predictionSource } from '../../store/predictions';
import type { Project } from '../../store/project';
import { pathsWithRemark } from '../../store/remarks';
import { noticeOf } from '../../store/settings';
import { foldersInUse } from '../../store/sources';
import { LAPSED, lapsedAudits } from '../audit/audit-standing';
import { heldWarning } from '../labels/held';
import { describeDoubts } from '../send/withheld';

/** What is odd about the folders and the labels, but does not stop the work. `sizes` are the classes'. */
export function projectWarnings(
  { db }: Project,
  sizes: Map<string, number>,
  sources: LabelSource[],
): Message[] {
  const missing = missingLabeled(db);
  const changed = changedLabeled(db);
  const [task, read] = [taskOf(db), labelReader(db)];
  const lonely = [...sizes].flatMap(([name, images]) => (images === 1 ? name : []));
  const disputed = groups(labeledCopies(db), ({ hash }) => hash)
    .filter(([, copies]) =>
      copies
        .slice(1)
        .some(
          (copy) => copy.label !== copies[0].label && !agree(task, read(copy.label), read(copies[0].label)),
        ),
    )
    .map(([, copies]) => copies.map(({ path }) => path).join(' = '));

  const stretched = pathsWithRemark(db, 'stretched');
  return [
    ...noticeOf(db),
    lapsedAudits(db).length > 0 && { text: LAPSED, remedy: 'autolabel' as const },
    heldWarning(db),
    stretched.length > 0 &&
      `The values of ${count(stretched.length, 'image')} were stretched from darkest to brightest, to show their content: ${someOf(stretched)}. So brightness cannot be compared between them.`,
    ...foldersInUse(db).map((folder) => isAway(folder) && folderIsAway(folder)),
    ...describeDoubts(db),
    ...metadataTables(db).flatMap(warningsAboutTable),
    ...tablesThatAre('gone', db).map((table) => ({
      text: `${table} is not there, so its values are as they were last read. If it has moved, add it again.`,
      remedy: 'addMetadata' as const,
    })),
    ...tablesThatAre('changed', db).map((table) => ({
      text: `${table} has changed, and its values here are the earlier ones.`,
      remedy: 'scanAgain' as const,
    })),
    missing.length > 0 &&
      `The files of ${count(missing.length, 'label')} are gone, or show other pictures now: ${someOf(missing)}. The labels are kept, and count again when the files are back.`,
    changed.length > 0 && `Changed since they were labeled, and keeping their labels: ${someOf(changed)}.`,
    lonely.length > 0 &&
      `Classes with one labeled image are learned but cannot be checked: ${someOf(lonely)}.`,
    disputed.length > 0 && `Identical files have different labels: ${someOf(disputed)}.`,
    ...(predictionSource(db)?.warnings ?? []),
    ...sources.map(
      ({ location, unused, unusedCount }) =>
        unused.length > 0 &&
        `${count(unusedCount, 'entry', 'entries')} of ${location} gave no label.${firstOf(unused)}`,
    ),
  ].filter((warning) => warning !== false);
}

function warningsAboutTable({
  location,
  unused,
  unusedCount,
  without,
  warnings = [],
}: MetadataTable): string[] {
  return [
    ...warnings.map((warning) => `${location}: ${warning}`),
    unused.length > 0 && `${count(unusedCount, 'row')} of ${location} could not be joined.${firstOf(unused)}`,
    without.count > 0 &&
      `${location} has no row for ${count(without.count, 'image')} of the pool, such as ${without.first}.`,
  ].filter((warning) => warning !== false);
}
