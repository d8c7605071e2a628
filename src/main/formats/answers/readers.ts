// The formats of labels. The first reader that knows a file reads it.
import { difference } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { classesOf } from '../../domain/labels/label';
import { readCoco } from '../boxes/coco';
import { readVoc, readVocBundle } from '../boxes/voc';
import { readCamtrapBundle } from '../camtrap-dp/package';
import { readCreateMl } from '../drawing-tools/create-ml';
import { readCvatVideo } from '../drawing-tools/cvat-video';
import { readLabelme } from '../drawing-tools/labelme';
import { refuseUnknownShapes } from '../drawing-tools/unknown-shapes';
import { readVia } from '../drawing-tools/via';
import type { Bundle } from '../files/bundle';
import { parsed, type Document, type ParsedDocument } from '../files/document';
import { labelGridsIn, type LabelGrid } from '../label-tables/grids';
import { answersOfGrid } from '../label-tables/rows';
import { arePredictions } from '../predictions/detections';
import { readCvat } from '../vendors/cvat';
import { readGroundTruth } from '../vendors/ground-truth';
import { readLabelStudio } from '../vendors/label-studio';
import { readPageAnswers } from '../vendors/package-page';
import { readYoloBundle } from '../yolo/labels';
import { readYoloNdjson } from '../yolo/ndjson';
import type { Answers, BundleAnswers, Hints } from './answers';
import { readFiftyOne } from './fiftyone';

/** Undefined if the file is not of its format. One that is rows gives grids, whose columns are still to be found. */
type FileReader = (file: ParsedDocument, hints: Hints) => Answers | LabelGrid[] | undefined;
/** For a format that has a file for each image. `images` are the paths of the bundle's own. */
type BundleReader = (bundle: Bundle, images: string[], hints: Hints) => Promise<BundleAnswers | undefined>;

const FILE_READERS: FileReader[] = [
  readPageAnswers,
  readVoc,
  readCvatVideo,
  readCvat,
  readCoco,
  readLabelme,
  readCreateMl,
  readVia,
  readLabelStudio,
  readGroundTruth,
  readFiftyOne,
  readYoloNdjson,
];
export const BUNDLE_READERS: BundleReader[] = [readCamtrapBundle, readVocBundle, readYoloBundle];

function knownContentOf(file: ParsedDocument, hints: Hints): Answers | LabelGrid[] | undefined {
  for (const read of FILE_READERS) {
    const content = read(file, hints);
    if (content) return content;
  }
  return undefined;
}

/** What no reader knows is taken for a table. */
export function contentOf(document: Document, hints: Hints): Answers | LabelGrid[] {
  const file = parsed(document);
  if (!file.worksheets && !file.text.trim())
    throw new UserError(`${file.name} is empty. Download or save it again.`);
  if (arePredictions(file.json?.[0]))
    throw new UserError({
      text: `${file.name} has a detector's predictions, and no labels. Add it as predictions.`,
      remedy: 'addPredictions',
    });
  const content = knownContentOf(file, hints);
  if (content) return content;
  refuseUnknownShapes(file, hints);
  if (file.xml)
    throw new UserError(`${file.name} is XML, but not of CVAT or Pascal VOC. Export it as one of those.`);
  const grids = labelGridsIn(file, hints);
  if (grids.length > 0) return grids;
  throw new UserError(
    file.json
      ? `${file.name} is JSON, but not labels: it has no record for each image. Export it from Label Studio, Ground Truth or FiftyOne, or as CSV.`
      : `${file.name} has no header row with "path" and "label" columns, and no names of images with labels beside them. Add a header.`,
  );
}

export function answersOfDocument(document: Document, hints: Hints): Answers {
  return answersOf(contentOf(document, hints), document, hints);
}

/** Undefined unless a reader knows it. */
export function answersOfKnownFormat(document: Document, hints: Hints): Answers | undefined {
  const content = knownContentOf(parsed(document), hints);
  return content && answersOf(content, document, hints);
}

function answersOf(content: Answers | LabelGrid[], document: Document, hints: Hints): Answers {
  const guess = document.guessedEncoding;
  const parts = Array.isArray(content)
    ? content.map((grid) => answersOfGrid(grid, document.name, hints))
    : [content];
  const warnings = parts.flatMap((part) => part.warnings ?? []);
  const unused = parts.flatMap((part) => part.unused ?? []);
  const read = { ...parts[0], answers: parts.flatMap(({ answers }) => answers), unused, warnings };
  if (!guess) return read;
  const classes = read.answers.flatMap(({ label }) => (label ? classesOf(label) : []));
  const doubtful = [...difference(classes, hints.classes ?? [])].filter((name) => /\P{ASCII}/u.test(name));
  if (doubtful.length > 0)
    warnings.push({
      text: `Its encoding was guessed to be ${guess}. If ${someOf(doubtful.map((name) => `"${name}"`))} is garbled, save it as UTF-8, or choose another.`,
      remedy: 'chooseEncoding',
    });
  return { ...read, details: [...(read.details ?? []), `text in ${guess}`] };
}
