// The VGG Image Annotator. It has no classes as such: people make up attributes, of regions and of whole files.
import { flatGroup } from 'd3-array';
import { NOTHING, type Answers, type Hints } from '../answers/answers';
import { answersOfMarks, isObject, type Mark, type MarkedImage } from '../boxes/marks';
import type { Canvas } from '../boxes/place';
import type { ParsedDocument } from '../files/document';
import { findColumn } from '../tables/headings';
import { classFieldAmong, unusedFields } from './class-field';
import { via2Files } from './via-2';
import { via3Files } from './via-3';
import type { Attributes, ViaFile } from './via-file';

/** Its pixels are a browser's, and browsers have applied an EXIF turn only since 2020. */
const CANVAS: Canvas = { unit: 'pixels', seenAs: 'unsaid' };
const SOLE_CLASS = 'object';

export function readVia(document: ParsedDocument, hints: Hints): Answers | undefined {
  const files = via2Files(document) ?? via3Files(document);
  if (!files) return undefined;
  const regions = files.flatMap((file) => file.regions);
  const ofFiles = valuesOf(files.map(({ attributes }) => attributes));
  const ofRegions = valuesOf(regions.map(({ attributes }) => attributes));
  const wantsTags =
    hints.labelColumn === undefined
      ? ofFiles.size > 0 && Boolean(hints.task?.narrow({ ...NOTHING, tags: [SOLE_CLASS] }).length)
      : findColumn([...ofFiles.keys()], [hints.labelColumn]) !== undefined;
  const isTagged = regions.length === 0 || wantsTags;
  const field = classFieldAmong(isTagged ? ofFiles : ofRegions, document.name, hints);

  const images = files.map(({ name, attributes, regions: own }): MarkedImage => {
    if (isTagged) return { names: [name], marks: [], tags: attributes.get(field ?? '') };
    const marks = own.flatMap(({ shape, attributes: said }): Mark[] => {
      const classes = field === undefined ? [SOLE_CLASS] : (said.get(field) ?? ['']);
      return isObject(shape) ? classes.map((one) => ({ ...shape, class: one })) : [shape];
    });
    // It lists every image that was loaded, opened or not.
    return { names: [name], marks, canvas: marks.length > 0 ? CANVAS : undefined };
  });
  return {
    ...answersOfMarks('VIA', images),
    listsAll: isTagged ? 'tool' : 'marks',
    details: field === undefined ? [] : [`classes in field "${field}"`],
    unused: [
      ...unusedFields(new Set([...ofRegions.keys(), ...ofFiles.keys()]), field),
      ...(isTagged && regions.length > 0
        ? [{ what: 'its regions', reason: 'The labels are those of whole images.' }]
        : []),
    ],
    warnings:
      !isTagged && field === undefined
        ? [`Its regions have no attributes, so each is of the class "${SOLE_CLASS}".`]
        : [],
  };
}

function valuesOf(all: ViaFile['attributes'][]): Attributes {
  const given = flatGroup(
    all.flatMap((attributes) => [...attributes]),
    ([name]) => name,
  );
  return new Map(given.map(([name, own]) => [name, own.flatMap(([, values]) => values)]));
}
