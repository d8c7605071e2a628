import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Work } from '../../../common/control/work';
import { byName } from '../../../common/messages/words';
import { classesOf } from '../../../domain/labels/label';
import { cocoAnnotator, cocoImage, cocoLists } from '../../../formats/boxes/coco-dataset';
import { saveClassNumbers } from '../../../store/class-numbers';
import { labeledSummaries } from '../../../store/labels';
import type { Project } from '../../../store/project';
import { currentClasses, numberClasses } from '../../send/class-numbers';
import type { Written } from '../../send/contract';
import { namedItems, warningsAboutUnread, type ProjectExport } from '../../send/every-item';
import { ObjectModel } from './object-model';

/** A COCO file with the ids of the project's datasets, and a score on each object. It is written as it is made. */
export async function writeObjects(
  project: Project,
  { folder }: ProjectExport,
  work: Work,
): Promise<Written> {
  const [{ db }, model] = [project, await ObjectModel.require(project, 'This export', work)];
  const [items, trained] = [namedItems(db), await model.trained()];
  const names = [...new Set(labeledSummaries(db).flatMap(({ label }) => classesOf(label)))].sort(byName);
  const numbered = await numberClasses(db, names, 'coco');
  const classes = currentClasses(db, numbered);

  async function* text(): AsyncGenerator<string> {
    const start = { ...cocoLists(classes), images: items.map((item) => cocoImage(item, item.name)) };
    yield `${JSON.stringify(start).slice(0, -1)},"annotations":[`;
    const annotationsOf = cocoAnnotator(classes);
    let separator = '\n';
    for await (const [place, { objects }] of model.findEach(trained, items))
      for (const annotation of annotationsOf(items[place], objects)) {
        yield separator + JSON.stringify(annotation);
        separator = ',\n';
      }
    yield ']}\n';
  }
  await pipeline(text, createWriteStream(join(folder, 'predictions.json')));
  saveClassNumbers(db, numbered);
  return { images: items.length, warnings: warningsAboutUnread(db, 'predictions') };
}
