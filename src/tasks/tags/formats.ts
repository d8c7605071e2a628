import { NOTHING_HERE } from '../../main/domain/labels/task';
import type { DatasetFormat } from '../../main/formats/datasets/dataset';
import { HUGGING_FACE, metadataOf, tableOf } from '../../main/formats/datasets/imagefolder';
import { listCells, meansNothing, needsQuoting } from '../../main/formats/label-tables/tag-lists';
import { sigmoids } from '../../main/formats/predictions/score-table';
import { markup } from '../../main/formats/reports/markup';
import type { TaskFormats } from '../../main/formats/task-formats';
import { cvatWithStatements } from '../../main/formats/vendors/cvat';
import { sheetWriter } from '../../main/formats/vendors/folder';
import { labelStudioControl, SUBMIT_EMPTY } from '../../main/formats/vendors/label-studio';

/** With fewer, images that have several classes are likelier slips than tags. */
const SEVERAL = { images: 5, share: 0.2 };

function cellOfTags(tags: string[]): string {
  return tags.some(needsQuoting) ? JSON.stringify(tags) : tags.join('; ') || NOTHING_HERE;
}

const dataset: DatasetFormat = {
  trainer: HUGGING_FACE,
  folders: () => (image) => image.split,
  documents: (images) => ({
    'labels.csv': tableOf(images, cellOfTags),
    ...metadataOf(images, (labels) => ({ labels })),
  }),
};

export const formats: TaskFormats = {
  isShownBy({ answers, hasLists }) {
    const [firstTags, several] = [new Map<string, string | undefined>(), new Set<string>()];
    for (const { names, annotator, label } of answers) {
      if (!label) continue;
      const [subject, tags] = [`${names[0]}\n${annotator}`, label.tags.map((name) => name.toLowerCase())];
      const first = firstTags.get(subject) ?? tags.at(0);
      firstTags.set(subject, first);
      if (tags.some((name) => name !== first)) several.add(subject);
    }
    return Boolean(hasLists) || several.size >= Math.max(SEVERAL.images, SEVERAL.share * firstTags.size);
  },
  labelIn: ({ label }, { classes }) =>
    label && { ...label, tags: label.tags.filter((name) => !meansNothing(name, classes)) },
  cellParser: listCells,
  prefersFlags: () => true,
  chancesOf: sigmoids,

  request: 'give each image every tag that fits it',
  fewestClasses: 1,
  drawsMasks: false,
  folder: sheetWriter(
    markup`Fill in <code>label</code> with the tags from <code>classes.txt</code>, with semicolons between them. Write "${NOTHING_HERE}" if none fits, and leave it empty if you cannot tell.`,
    cellOfTags,
  ),
  labelStudio: {
    control: labelStudioControl('Choices', markup`choice="multiple"`, 'Choice'),
    advice: SUBMIT_EMPTY,
  },
  cvat: cvatWithStatements('tag', 'In Tag annotation mode, give each image its tags.'),
  groundTruth: {
    jobType: 'an Image Classification (Multi-label)',
    classesInConsole: 50,
    noneFits: NOTHING_HERE,
  },
  datasets: { dataset },
};
