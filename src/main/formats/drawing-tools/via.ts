// The VGG Image Annotator. It has no classes as such: people make up attributes, of regions and of whole files.
import { NOTHING, type Answers, type Hints } from '../answers/answers';
import { answersOfMarks, isObject, type Mark, type MarkedImage } from '../boxes/marks';
import type { Canvas } from '../boxes/place';
import type { ParsedDocument } from '../files/document';
import { findColumn } from '../tables/headings';
import { classFieldOf, fieldsOf, unusedFields, type Described } from './class-field';
import { via2Files } from './via-2';
import { via3Files } from './via-3';
import type { ViaFile } from './via-file';

/** Its pixels are a browser's, and browsers have applied an EXIF turn only since 2020. */
const CANVAS: Canvas = { unit: 'pixels', seenAs: 'unsaid' };
const SOLE_CLASS = 'object';

function viaFiles(document: ParsedDocument): ViaFile[] | undefined {
  return via2Files(document) ?? via3Files(document);
}

/** The labels are the regions, unless there are none, or the project or the owner wants the files' attributes. */
function describedIn(files: ViaFile[], { labelColumn, task }: Hints) {
  const wholes = files.map(({ name, attributes }) => ({ name, fields: attributes }));
  const regions = files.flatMap(({ name, regions: own }) =>
    own.map(({ attributes }) => ({ name, fields: attributes })),
  );
  const wantsTags =
    labelColumn === undefined
      ? fieldsOf(wholes).length > 0 && Boolean(task?.narrow({ ...NOTHING, tags: [SOLE_CLASS] }).length)
      : findColumn(fieldsOf(wholes), [labelColumn]) !== undefined;
  const isTagged = regions.length === 0 || wantsTags;
  return { wholes, regions, isTagged, records: isTagged ? wholes : regions };
}

export function viaRecords(document: ParsedDocument, hints: Hints): Described[] | undefined {
  const files = viaFiles(document);
  return files && describedIn(files, hints).records;
}

export function readVia(document: ParsedDocument, hints: Hints): Answers | undefined {
  const files = viaFiles(document);
  if (!files) return undefined;
  const { wholes, regions, isTagged, records } = describedIn(files, hints);
  const field = classFieldOf(records, document.name, hints);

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
      ...unusedFields(regions.concat(wholes), field),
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
