import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../../common/work';
import type { Sent } from '../../../domain/order';
import { pathCell, toCsv } from '../../../formats/csv';
import { SOURCE_HEADING } from '../../../formats/label-headers';
import { labelsToExport, namedItems, warningsAboutUnread, type ProjectExport } from '../../send/every-item';
import { predictItems, requiringModel } from './project-model';

const DECIMALS = 4;

export function writePredictions(
  { project, folder, modelLabels }: ProjectExport,
  work: Work,
): Promise<Omit<Sent, 'folder'>> {
  return requiringModel(project, work, async (model) => {
    const { db } = model.project;
    const items = namedItems(db);
    const labels = new Map(labelsToExport(db, modelLabels).map((item) => [item.id, item]));
    const { classes, confidences } = await predictItems(model, items, work);
    work.stage('Writing the predictions');
    const rows = items.map(({ id, name }, row) => [
      pathCell(name),
      labels.get(id)?.label ?? '',
      labels.get(id)?.authority ?? '',
      model.names[classes[row]],
      Number(confidences[row].toFixed(DECIMALS)),
    ]);
    await writeFile(
      join(folder, 'predictions.csv'),
      toCsv(['path', 'label', SOURCE_HEADING, 'predicted', 'confidence'], rows),
    );
    return { images: items.length, warnings: warningsAboutUnread(db, 'predictions') };
  });
}
