import { describeLabel } from '../../../domain/labels/label';
import { isSameLabel } from '../../../store/label-values';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { group, index } from 'd3-array';
import type { Work } from '../../../common/control/work';
import type { Item } from '../../../domain/items/item';
import { pathCell, toCsv } from '../../../formats/tables/csv';
import { SOURCE_HEADING } from '../../../formats/tables/headings';
import type { Database } from '../../../store/database';
import type { Project } from '../../../store/project';
import type { Written } from '../../send/contract';
import { namedItems, tiedImages, warningsAboutUnread, type ProjectExport } from '../../send/every-item';
import { labelsToExport, type ExportedLabel } from '../../send/splits';
import { predictItems, requireModel } from './project-model';

const DECIMALS = 4;

export async function writePredictions(
  project: Project,
  { folder, modelLabels }: ProjectExport,
  work: Work,
): Promise<Written> {
  const model = await requireModel(project, 'This export', work);
  const { db } = project;
  const items = namedItems(db);
  const labelOf = labelFinder(db, modelLabels);
  const { labels, confidences } = await predictItems(model, items, work);
  work.stage('Writing the predictions');
  const rows = items.map((item, row) => {
    const { label = '', source = '', split } = labelOf(item) ?? {};
    const confidence = Number(confidences[row].toFixed(DECIMALS));
    return [pathCell(item.name), label, source, describeLabel(labels[row]), confidence, split ?? ''];
  });
  await writeFile(
    join(folder, 'predictions.csv'),
    toCsv(['path', 'label', SOURCE_HEADING, 'predicted', 'confidence', 'split'], rows),
  );
  return { images: items.length, warnings: warningsAboutUnread(db, 'predictions') };
}

interface Shown extends Pick<ExportedLabel, 'split'> {
  label: string;
  source: ExportedLabel['authority'] | 'tie';
}

/** A copy has the label of the file that it is identical to. A tie has none, since a script would take it for settled. */
function labelFinder(db: Database, withModelLabels: boolean): (item: Item) => Shown | undefined {
  const labels = labelsToExport(db, withModelLabels);
  const [byId, byHash] = [index(labels, ({ id }) => id), group(labels, ({ hash }) => hash)];
  const tied = new Set(tiedImages(db).map(({ id }) => id));
  return (item) => {
    const own = byId.get(item.id);
    const givers = own ? [own] : byHash.get(item.hash);
    if (!givers) return undefined;
    const [{ label, authority, split }] = givers;
    const isTie = givers.some((giver) => tied.has(giver.id) || !isSameLabel(giver.label, label));
    return isTie
      ? { label: '', source: 'tie', split }
      : { label: describeLabel(label), source: authority, split };
  };
}
