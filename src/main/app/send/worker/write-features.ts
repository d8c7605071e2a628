import { join } from 'node:path';
import type { Work } from '../../../common/control/work';
import { count, someOf } from '../../../common/messages/words';
import { writeNpy } from '../../../formats/feature-files/npy';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import type { Project } from '../../../store/project';
import type { Written } from '../contract';
import { namedItems, warningsAboutUnread, type ProjectExport } from '../every-item';

/** Writes every item's features, in the form that `--features` reads. */
export async function writeFeatures(
  project: Project,
  { folder }: ProjectExport,
  work: Work,
): Promise<Written> {
  const { db } = project;
  const { source } = featureSource(db, work);
  const all = namedItems(db);
  const items = all.filter(({ name }) => fitsOnALine(name));
  const leftOut = all.flatMap(({ name }) => (fitsOnALine(name) ? [] : JSON.stringify(name)));
  const features = await featuresOf(items, source, project, work);
  work.stage('Writing the features');
  await writeNpy(
    join(folder, 'features.npy'),
    items.map(({ name }) => name),
    features,
  );
  const warning = `The features leave out ${count(leftOut.length, 'image')} with a line break in its name: ${someOf(leftOut)}.`;
  return {
    images: items.length,
    warnings: [...(leftOut.length > 0 ? [warning] : []), ...warningsAboutUnread(db, 'features')],
  };
}

function fitsOnALine(name: string): boolean {
  return !/[\r\n]/.test(name);
}
