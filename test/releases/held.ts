// What a saved project holds, as the command line shows it. Its release and every later version are asked alike.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sort } from 'd3-array';
import { openSqlite } from '../../src/main/store/sqlite';
import { filesIn, newFolder, readCsv, write } from '../support/files';
import { shapeOf } from './interface';

export const SAVED_IN = '/mnt/saved';

/** A copy of a story's folder, with the project's paths pointing into it, and still in its old format. */
export function restore(saved, labelpick) {
  const [folder, savedIn] = [newFolder(), join(SAVED_IN, basename(saved))];
  cpSync(saved, folder, { recursive: true });
  const project = join(folder, 'project.labelpick');
  mkdirSync(project);
  renameSync(join(folder, 'project.db'), join(project, 'project.db'));
  const db = openSqlite(join(project, 'project.db'));
  const columns = db.prepare(
    `SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
     WHERE tables.type = 'table' AND columns.type = 'TEXT'`,
  );
  for (const [table, column] of columns.raw().all())
    db.prepare(`UPDATE ${table} SET "${column}" = replace("${column}", ?, ?)`).run(savedIn, folder);
  db.close();
  const ask = async (command, ...flags) =>
    JSON.parse(await labelpick([command, project, ...flags, '--json']));
  /** Gives the folder that it has written. */
  async function exported(format, ...flags) {
    const out = newFolder();
    await ask('export', '--format', format, '--out', out, ...flags);
    return out;
  }
  return { folder, project, ask, exported };
}

/** Sentences for people, which any version may word anew, and what is made of the project's path. */
const UNPINNED = ['notes', 'warnings', 'featureAdvice', 'why', 'remark', 'token'];

/** With the paths of the story, and not of its copy. Of a certificate's sentence, only the figures stay. */
export function pinned(value, saved, { folder }) {
  const text = JSON.stringify(value, function (name, field) {
    if (UNPINNED.includes(name) || (name === 'key' && 'project' in this)) return undefined;
    return name === 'promise' && field ? field.match(/\d+(\.\d+)?/g) : field;
  });
  return JSON.parse(text.replaceAll(folder, join(SAVED_IN, basename(saved))));
}

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

async function boxesIn({ exported }) {
  const folder = join(await exported('coco'), 'annotations');
  return filesIn(folder).flatMap((name) => {
    const { images, categories, annotations } = readJson(folder, name);
    return images.map(({ id, original_path: path, file_name, width, height }) => ({
      path,
      file_name,
      width,
      height,
      split: name,
      objects: annotations
        .filter(({ image_id }) => image_id === id)
        .map(({ category_id, bbox, area, segmentation, iscrowd }) => ({
          class: categories.find((category) => category.id === category_id).name,
          bbox,
          area,
          segmentation,
          iscrowd,
        })),
    }));
  });
}

/** Each labeled image with its label and its role, which shows only in a dataset. */
export async function labelsIn(copy) {
  const { task } = await copy.ask('status');
  const images =
    task === 'boxes' ? await boxesIn(copy) : readCsv(join(await copy.exported('dataset'), 'labels.csv'));
  // Release 1 exported an image in a tie with its first answer, which was a fault.
  const tied = (await copy.ask('ledger')).conflicts.flatMap(({ kind, path }) => (kind === 'tie' ? path : []));
  return sort(
    images,
    ({ path }) => path,
    ({ file }) => file,
  ).filter(({ path }) => !tied.includes(path));
}

async function countsIn({ ask }) {
  const { pool, labeled, modelLabeled, promise, pending, kept, excluded, classes, boxes } =
    await ask('status');
  return { pool, labeled, modelLabeled, promise, pending, kept, excluded, classes, boxes };
}

/** What the latest audit lets the model label. */
async function certificateOf({ ask }) {
  if (!(await ask('status')).batches.some(({ audit }) => audit)) return null;
  const { labeled, left, promise } = await ask('autolabel');
  return { labeled, left, promise };
}

async function afterDelivery(copy, file) {
  const { matched, labeled, batches, changed, unknown } = await copy.ask('receive', file);
  return {
    receipt: { matched, labeled, batches, changed, unknown },
    certificate: await certificateOf(copy),
    accounts: (await copy.ask('ledger')).batches,
    counts: await countsIn(copy),
    labels: await labelsIn(copy),
  };
}

/** Sends a batch, or sends it again. If it has no answers yet, it gets some, which show each key's image and role. */
async function answerBatch(copy, { id, state }) {
  const out = await copy.exported('folder', ...(state === 'draft' ? [] : ['--batch', String(id)]));
  const { task, classes } = await copy.ask('status');
  const [names, headings, box] =
    task === 'boxes'
      ? [filesIn(join(out, 'images')), ',xmin,ymin,xmax,ymax', ',1,1,4,4']
      : [readCsv(join(out, 'batch.csv')).map(({ key }) => key), '', ''];
  const keys = names.map((name) => /k[0-9a-f]{12}/.exec(name)[0]).sort();
  const account = (await copy.ask('ledger')).batches.find(({ batch }) => batch === id);
  if (account.returned > 0) return { keys };

  const rows = keys.map((key) => `${key},${Object.keys(classes).sort()[0]}${box}`);
  const file = write(join(copy.folder, 'sheet.csv'), [`key,label${headings}`, ...rows].join('\n'));
  // A draft's keys have gone to nobody yet, and so may change.
  return { ...(state === 'sent' && { keys }), ...(await afterDelivery(copy, file)) };
}

async function undoAll(copy) {
  const steps = [];
  for (let edit; (edit = (await copy.ask('undo')).edit) !== null;)
    steps.push({ edit, counts: await countsIn(copy), labels: await labelsIn(copy) });
  return steps;
}

/** The images that could be sent, and those of them that are kept, which come first. */
async function poolOf({ ask, folder }) {
  const out = join(folder, 'ranking.csv');
  await ask('select', '--strategy', 'random', '--money', '1000', '--price', '1', '--out', out);
  const paths = readCsv(out).map(({ path }) => path);
  const { kept } = await ask('status');
  return { kept: paths.slice(0, kept).sort(), others: paths.slice(kept).sort() };
}

async function predictionsIn({ exported }) {
  const tasks = readJson(await exported('label-studio', '--prelabels'), 'tasks.json');
  return sort(tasks, ({ data }) => data.image).map(({ predictions = [] }) =>
    predictions.flatMap(({ result }) => result.map(({ value }) => value)),
  );
}

/**
 * Each visit has a copy of the project to itself. `status` is what its release printed, so the visits are those
 * that the release could make.
 */
export function visitsTo(saved, status) {
  const late = join(saved, 'late');
  // A copy of a file of features counts as a change to it, after which its draft cannot be sent.
  const isOpen = ({ state, stale }) => state === 'sent' || (state === 'draft' && !stale && status.hasImages);
  const hasHistory = 'task' in status;
  return {
    contents: async (copy) => ({
      status: await copy.ask('status'),
      ledger: await copy.ask('ledger'),
      labels: await labelsIn(copy),
      certificate: await certificateOf(copy),
    }),
    undo: undoAll,
    pool: poolOf,
    ...(hasHistory && {
      async history(copy) {
        const histories = [];
        for (const { path } of await labelsIn(copy)) {
          // Two folders of a pool may have the same name in them.
          const file = join(copy.folder, 'pool', path);
          histories.push(await copy.ask('history', existsSync(file) ? file : path));
        }
        return { histories, classes: await copy.ask('classes'), sources: await copy.ask('sources') };
      },
    }),
    ...(status.predictions && { predictions: predictionsIn }),
    ...Object.fromEntries([
      ...status.batches
        .filter(isOpen)
        .map((batch) => [`batch ${batch.id}`, (copy) => answerBatch(copy, batch)]),
      ...(existsSync(late) ? filesIn(late) : []).map((name) => [
        `late ${name}`,
        (copy) => afterDelivery(copy, join(copy.folder, 'late', name)),
      ]),
    ]),
  };
}

/** The fields of what only some projects print or write: those of tags, of boxes and with model labels. */
export async function fieldsOf({ ask, exported }) {
  const { task, modelLabeled } = await ask('add');
  const lines = [];
  const printed = async (...words) => lines.push(...shapeOf(await ask(...words), words[0]));
  async function written(format, name) {
    const text = readFileSync(join(await exported(format), name), 'utf8');
    const [first] = text.split('\n');
    lines.push(...(name.endsWith('.csv') ? [`${name}: ${first}`] : shapeOf(JSON.parse(first), name)));
  }
  if (task === 'tags' || task === 'boxes') await printed('evaluate');
  if (task === 'tags') await written('dataset', 'train/metadata.jsonl');
  if (task === 'boxes') await written('coco', 'annotations/instances_train.json');
  if (task === 'boxes') await written('yolo', 'paths.csv');
  if (modelLabeled > 0) {
    await printed('forecast', '--budget', '5');
    await printed('autolabel', '--dry-run');
    await printed('autolabel', '--undo', '--dry-run');
  }
  return [...new Set(lines)].sort();
}
