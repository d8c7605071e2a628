import { rollups } from 'd3-array';
import { z } from 'zod';
import type { Label } from '../../domain/labels/label';
import { textsAmong } from '../answers/answers';
import { areRegions } from '../boxes/label-studio-regions';
import type { Size } from '../boxes/place';
import type { ParsedDocument } from '../files/document';
import { choicesIn } from '../label-tables/choices';
import { Fields, gridOfRecords, type LabelGrid } from '../label-tables/grids';
import { namesImage } from '../label-tables/headings';
import { markup, type Markup } from '../reports/markup';
import { KEY_FIELD } from '../tables/headings';
import { asJson, type Vendor } from './vendor';

const LOCAL_FILES = '/data/local-files/?d=';
const CLASSES_WORTH_A_SEARCH = 12;
export const SUBMIT_EMPTY = 'Submit an image with nothing marked if it has none of the classes. ';

export const labelStudio: Vendor = {
  title: 'Label Studio',
  takesPrelabels: () => true,
  limits: { images: 250_000 },
  address: { schemes: ['https', 'http', 's3', 'gs', 'azure-blob'] },
  documents: ({ images, classes, task, address = LOCAL_FILES }) => ({
    'tasks.json': asJson(
      images.map((image) => ({
        data: { image: address + image.file, [KEY_FIELD]: image.key },
        predictions: image.prelabel && [
          { model_version: 'labelpick', result: resultOf(image.prelabel, image) },
        ],
      })),
    ),
    'config.xml': markup`<View>
  <Image name="image" value="$image"${task.labelStudio.imageAttributes}/>
${classes.length > CLASSES_WORTH_A_SEARCH && markup`  <Filter name="find" toName="label" minlength="0"/>\n`}${task.labelStudio.control(classes)}</View>
`.text,
  }),

  steps: ({ address, task }) => [
    address
      ? markup`Upload this folder so that <code>images</code> lies under <code>${address}</code>.`
      : markup`Start Label Studio with <code>LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED=true</code>, and with <code>LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT</code> set to this folder's full path.`,
    markup`Create a project. Under Labeling Setup, choose a custom template and paste <code>config.xml</code>.`,
    !address &&
      markup`Under Settings and Cloud Storage, add a Local Files source with the full path of <code>images</code>. Save it, and do not sync it.`,
    markup`Import <code>tasks.json</code>, and label. ${task.labelStudio.advice}Skip an image if you cannot tell.`,
    markup`Export as JSON, and send that file back. CSV and JSON-MIN work too, but leave out the skips.`,
  ],
};

function resultOf({ tags, objects }: Label, image: Size): object[] {
  const control = { from_name: 'label', to_name: 'image' };
  const rectangles = objects.map(({ class: name, box: { x, y, width, height } }, place) => ({
    id: `box${place}`,
    ...control,
    type: 'rectanglelabels',
    original_width: image.width,
    original_height: image.height,
    value: {
      x: 100 * x,
      y: 100 * y,
      width: 100 * width,
      height: 100 * height,
      rotation: 0,
      rectanglelabels: [name],
    },
  }));
  return tags.length > 0
    ? [{ ...control, type: 'choices', value: { choices: tags } }, ...rectangles]
    : rectangles;
}

/** An element of the configuration, with an `option` for each class. */
export function labelStudioControl(element: string, attributes: Markup, option: string) {
  // A dollar sign would be read as a task's field, so a look-alike is shown. The alias is what comes back.
  const optionFor = (name: string): Markup =>
    markup`    <${option} value="${name.replaceAll('$', '＄')}"${name.includes('$') && markup` alias="${name}"`}/>\n`;
  return (classes: string[]): Markup =>
    markup`  <${element} name="label" toName="image" ${attributes}>\n${classes.map(optionFor)}  </${element}>\n`;
}

const Person = z
  .union([z.number(), z.string(), z.object({ id: z.number() }).transform(({ id }) => id)])
  .nullish()
  .catch(null);
const Mark = z.looseObject({ from_name: z.string().default('label'), value: Fields.catch({}) });
const Annotation = z.object({
  completed_by: Person,
  was_cancelled: z.boolean().nullish(),
  result: z.array(Mark).nullish(),
});
const Task = z.union([
  z.object({
    data: Fields,
    annotations: z.array(Annotation).optional(),
    completions: z.array(Annotation).optional(),
  }),
  // As a target storage has them, a file for each annotation.
  Annotation.extend({ task: z.object({ data: Fields }) }).transform(({ task: { data }, ...own }) => ({
    data,
    annotations: [own],
    completions: undefined,
  })),
]);

/** The full export, with a row for each annotation and a column for each question. Predictions and drafts are not answers. */
export function readLabelStudio({ json }: ParsedDocument): LabelGrid[] | undefined {
  const { data: tasks } = z.array(Task).safeParse(json?.flat());
  if (!tasks) return undefined;
  const given = tasks.flatMap(({ data, annotations, completions }) =>
    (annotations ?? completions ?? []).map((annotation) => ({ data, ...annotation })),
  );
  const records = given.map(({ data, completed_by, was_cancelled, result }) => {
    // As JSON-MIN has them.
    const marks = (was_cancelled ? [] : (result ?? [])).map(({ value, ...mark }) => ({ ...mark, ...value }));
    const questions = rollups(
      marks.filter((mark) => choicesIn(mark) ?? areRegions([mark])),
      (own) => choicesIn(own) ?? own,
      ({ from_name }) => from_name,
    );
    return { ...Object.fromEntries(questions), ...namesIn(data), annotator: completed_by };
  });
  const grid = gridOfRecords(records, 'Label Studio JSON');
  return [{ ...grid, submitted: new Set(grid.rows.filter((_, place) => !given[place].was_cancelled)) }];
}

function namesIn(data: Record<string, unknown>): Record<string, unknown> {
  const usual = data.image ?? data.img ?? data.url ?? data.path ?? data.file;
  const image = usual ?? textsAmong(...Object.values(data)).find(namesImage);
  return { image, ...(KEY_FIELD in data && { [KEY_FIELD]: data[KEY_FIELD] }) };
}
