import { group, rollups } from 'd3-array';
import { z } from 'zod';
import type { LabeledObject } from '../../domain/labels/box';
import { edgesOn } from '../../domain/labels/coverings';
import type { Label } from '../../domain/labels/label';
import type { MaskSize } from '../../domain/labels/mask';
import { maskOf } from '../../domain/labels/run-lengths';
import { textsAmong, type Answers } from '../answers/answers';
import type { Size } from '../boxes/place';
import { answersOfVideos, hasTrack, namesClip, type Submission } from '../drawing-tools/label-studio-video';
import type { ParsedDocument } from '../files/document';
import { choicesIn } from '../label-tables/choices';
import { Fields, gridOfRecords, type LabelGrid } from '../label-tables/grids';
import { namesImage } from '../label-tables/headings';
import { brushOf } from '../masks/label-studio-brush';
import { markup, type Markup } from '../reports/markup';
import { KEY_FIELD } from '../tables/headings';
import { asJson, type TaskSetUps, type Vendor } from './vendor';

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
          { model_version: 'labelpick', result: resultOf(image.prelabel, image, task) },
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

function resultOf({ tags, objects }: Label, image: Size, { drawsMasks }: TaskSetUps): object[] {
  const control = { from_name: 'label', to_name: 'image' };
  const regions = objects.map((object, place) => ({
    id: `object${place}`,
    ...control,
    original_width: image.width,
    original_height: image.height,
    ...(drawsMasks ? brushRegion(object, [image.height, image.width]) : rectangleRegion(object)),
  }));
  return tags.length > 0 ? [{ ...control, type: 'choices', value: { choices: tags } }, ...regions] : regions;
}

function rectangleRegion({ class: name, box: { x, y, width, height } }: LabeledObject): object {
  const inPercent = { x: 100 * x, y: 100 * y, width: 100 * width, height: 100 * height };
  return { type: 'rectanglelabels', value: { ...inPercent, rotation: 0, rectanglelabels: [name] } };
}

function brushRegion(object: LabeledObject, size: MaskSize): object {
  const rle = brushOf(maskOf(edgesOn(size, object), size));
  return { type: 'brushlabels', value: { format: 'rle', rle, brushlabels: [object.class] } };
}

/** An element of the configuration, with an `option` for each class. */
export function labelStudioControl(element: string, attributes: Markup, option: string, name = 'label') {
  // A dollar sign would be read as a task's field, so a look-alike is shown. The alias is what comes back.
  const optionFor = (value: string): Markup =>
    markup`    <${option} value="${value.replaceAll('$', '＄')}"${value.includes('$') && markup` alias="${value}"`}/>\n`;
  return (classes: string[]): Markup =>
    markup`  <${element} name="${name}" toName="image" ${attributes}>\n${classes.map(optionFor)}  </${element}>\n`;
}

const Person = z
  .union([z.number(), z.string(), z.object({ id: z.number() }).transform(({ id }) => id)])
  .nullish()
  .catch(null);
const Mark = z.looseObject({ from_name: z.string().default('label'), value: Fields.catch({}) });
type Result = Record<string, unknown> & { from_name: string };
const Annotation = z.object({
  completed_by: Person,
  was_cancelled: z.boolean().nullish(),
  lead_time: z.number().optional().catch(undefined),
  created_at: z.string().optional().catch(undefined),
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

/** What says nothing of an image's classes or of where its objects are. */
const REMARKS = ['textarea', 'rating', 'number', 'datetime', 'relation', 'pairwise', 'ranker'];

/** The full export, with a row for each annotation and a column for each question. Predictions and drafts are not answers. */
export function readLabelStudio({ name, json }: ParsedDocument): LabelGrid[] | Answers | undefined {
  const all = json?.flat();
  const isOther = all?.length && !Task.safeParse(all[0]).success;
  const tasks = isOther ? undefined : z.array(Task).safeParse(all).data;
  const given = tasks?.flatMap(({ data, annotations, completions }) =>
    (annotations ?? completions ?? []).map(
      ({ completed_by, was_cancelled, result, lead_time, created_at }) => ({
        data,
        timing: lead_time === undefined ? {} : { lead_time, created_at },
        annotator: completed_by?.toString(),
        isSkip: was_cancelled,
        // As JSON-MIN has them.
        marks: (was_cancelled ? [] : (result ?? [])).map(({ value, ...mark }): Result => ({
          ...mark,
          ...value,
        })),
      }),
    ),
  );
  const submissions =
    given?.map(({ marks, ...rest }): Submission => ({
      ...rest,
      results: marks.map((mark) => [mark.from_name, mark]),
    })) ?? submissionsOfShortExport(json);
  if (submissions.some(hasTrack)) return answersOfVideos(submissions, name);
  if (!given) return undefined;

  const remarks = new Set<string>();
  const records = given.map(({ data, annotator, marks, timing }) => {
    const isRemark = ({ type }: Result): boolean => REMARKS.includes(String(type));
    for (const mark of marks) if (isRemark(mark)) remarks.add(`${String(mark.type)} "${mark.from_name}"`);
    const questions = rollups(
      withChosenClasses(marks.filter((mark) => !isRemark(mark))),
      // `to_name` shows a region of any kind to be one.
      (own) => (own.every(isChoice) && choicesIn(own)) || own.map((mark) => ({ to_name: 'image', ...mark })),
      ({ from_name }) => from_name,
    );
    return { ...Object.fromEntries(questions), ...namesIn(data), annotator, ...timing };
  });
  const unused = [...remarks].map((what) => ({
    what,
    reason: 'It is neither a choice nor a region.',
  }));
  const grid = { ...gridOfRecords(records, 'Label Studio JSON'), unused };
  return [{ ...grid, submitted: new Set(grid.rows.filter((_, place) => !given[place].isSkip)) }];
}

function isChoice(mark: Result): boolean {
  return 'choices' in mark || 'taxonomy' in mark;
}

/** A region that is drawn with no label may get its class from a choice, which then has the region's id. */
function withChosenClasses(marks: Result[]): Result[] {
  if (marks.every(isChoice) || !marks.some(isChoice)) return marks;
  const byId = group(marks, ({ id }) => id);
  return marks.map((mark) => {
    const twins = mark.id === undefined || isChoice(mark) ? [] : (byId.get(mark.id) ?? []);
    const [labels, another] = twins.map(choicesIn).filter(Boolean);
    const isLabeled = twins.some((twin) => Object.keys(twin).some((key) => key.endsWith('labels')));
    return labels && !another && !isLabeled ? { ...mark, labels } : mark;
  });
}

/** Each record of JSON-MIN has its task's data, and a list under the name of each control. */
function submissionsOfShortExport(json: unknown[] = []): Submission[] {
  const [records] = json;
  if (!Array.isArray(records)) return [];
  const submissionOf = (data: Record<string, unknown>): Submission => ({
    data,
    annotator: Person.parse(data.annotator)?.toString(),
    results: Object.entries(data).flatMap(([control, value]) =>
      Array.isArray(value) ? value.map((one): [string, unknown] => [control, one]) : [],
    ),
  });
  // Any long table of JSON comes by here.
  const hasClips = Object.values(Fields.catch({}).parse(records[0])).some(namesClip);
  return hasClips ? records.map((record) => submissionOf(Fields.catch({}).parse(record))) : [];
}

function namesIn(data: Record<string, unknown>): Record<string, unknown> {
  const usual = data.image ?? data.img ?? data.url ?? data.path ?? data.file ?? data.video;
  const image = usual ?? textsAmong(...Object.values(data)).find(namesImage);
  return { image, ...(KEY_FIELD in data && { [KEY_FIELD]: data[KEY_FIELD] }) };
}
