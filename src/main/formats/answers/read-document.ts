// One file of labels.
import { difference } from 'd3-array';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { NOTHING_HERE } from '../../domain/labels/task';
import { Coco, readCoco } from '../boxes/coco';
import { VOC, vocAnswer } from '../boxes/voc';
import { columnsOf } from '../label-tables/columns';
import { gridOfJson, gridOfSheet, gridOfText, isWholeHeader, type Grid } from '../label-tables/grids';
import { answersOfGrid } from '../label-tables/read-grid';
import { arePredictions } from '../predictions/detections';
import { isWorkbook, worksheetsIn } from '../tables/sheets';
import { decodeText, type Document } from '../text/text';
import { parseXml } from '../text/xml';
import { readCvat } from '../vendors/cvat';
import { readGroundTruth } from '../vendors/ground-truth';
import { gridOfTasks } from '../vendors/label-studio';
import type { Answers, Hints } from './answers';
import { readFiftyOne } from './fiftyone';

/** A tool's own format gives answers at once. All else is rows, whose columns are still to be found. */
export interface Parsed {
  content: Answers | Grid[];
  /** The encoding, if it had to be guessed. */
  guess?: string;
}

export async function answersOfDocument(document: Document, hints: Hints): Promise<Answers> {
  const { content, guess } = await parseDocument(document, hints);
  const read = Array.isArray(content) ? answersOfGrids(content, document.name, hints) : content;
  if (!guess) return read;
  const doubtful = difference(
    read.answers.flatMap(({ classes }) => classes.filter((name) => /\P{ASCII}/u.test(name))),
    hints.classes ?? [],
  );
  const warning = `Its encoding was guessed to be ${guess}. If ${someOf([...doubtful].map((name) => `"${name}"`))} is garbled, choose another (--encoding), or save it as UTF-8.`;
  return {
    ...read,
    details: [...(read.details ?? []), `text in ${guess}`],
    warnings: [...(read.warnings ?? []), ...(doubtful.size > 0 ? [warning] : [])],
  };
}

export async function parseDocument(document: Document, hints: Hints): Promise<Parsed> {
  const { name } = document;
  if (await isWorkbook(document))
    return {
      content: (await worksheetsIn(document)).flatMap((sheet) => gridOfSheet(sheet, name, hints) ?? []),
    };
  const { text, guess } = await decodeText(document, hints);
  const start = text.trimStart();
  if (start === '') throw new UserError(`${name} is empty. Download or save it again.`);
  if (/^<(\?xml|annotation)/.test(start)) {
    const root = parseXml(start, name);
    return {
      content:
        root.name === 'annotation'
          ? { format: VOC, answers: [vocAnswer(root, name)] }
          : readCvat(root, name, hints),
      guess,
    };
  }
  if (!/^(\[\s*[{\]]|\{\s*")/.test(start))
    return { content: [gridOfText(text, name, hints) ?? []].flat(), guess };

  const values = jsonValuesIn(start, name);
  if (arePredictions(values[0]))
    throw new UserError(
      `${name} has a detector's predictions, and no labels. Add it as predictions (--predictions).`,
    );
  const found =
    readCocoOfAnyTool(values[0], name) ??
    gridOfTasks(values.flat()) ??
    readGroundTruth(values.flat()) ??
    readFiftyOne(values[0]) ??
    gridOfJson(values);
  if (!found)
    throw new UserError(
      `${name} is JSON, but not labels: it has no record for each image. Export it from Label Studio, Ground Truth or FiftyOne, or as CSV.`,
    );
  return { content: 'answers' in found ? found : [found], guess };
}

/** Where the annotator had a class for saying "nothing here", as in our CVAT packages, a bare image does not say it. */
function readCocoOfAnyTool(json: unknown, file: string): Answers | undefined {
  const read = readCoco(json, file);
  const categories = read && Coco.pick({ categories: true }).parse(json).categories;
  return read && categories?.some(({ name }) => name === NOTHING_HERE)
    ? { ...read, listsAll: 'marks' }
    : read;
}

/** Of a workbook, the sheets with the usual headings are read, or else those whose columns are clear. */
function answersOfGrids(grids: Grid[], file: string, hints: Hints): Answers {
  if (grids.length === 0)
    throw new UserError(
      `${file} has no header row with "path" and "label" columns, and no names of images with labels beside them. Add a header.`,
    );
  const parts = sheetsToRead(grids, file, hints).map((grid) => answersOfGrid(grid, file, hints));
  return {
    ...parts[0],
    answers: parts.flatMap(({ answers }) => answers),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
  };
}

export function sheetsToRead(grids: Grid[], file: string, hints: Hints): Grid[] {
  if (grids.length < 2) return grids;
  const headed = grids.filter(({ headings }) => isWholeHeader(headings, hints));
  if (headed.length > 0) return headed;
  const clear = grids.filter((grid) => {
    const { name, classes } = columnsOf(grid, file, { classes: hints.classes });
    return name !== undefined && classes.length > 0;
  });
  return clear.length > 0 ? clear : grids.slice(0, 1);
}

/** One document, or one on each line. */
export function jsonValuesIn(text: string, file: string): unknown[] {
  const documents = /^\{[^\n]*\}[ \t]*\n\s*\{/.test(text)
    ? text.split('\n').filter((line) => line.trim())
    : [text];
  try {
    return documents.map((document): unknown => JSON.parse(document));
  } catch (error) {
    throw new UserError(`${file} is not whole JSON (${firstLine(messageOf(error))}). Download it again.`);
  }
}
