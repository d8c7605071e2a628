// What a project holds, as its exports give it to other tools.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import Papa from 'papaparse';
import { z } from 'zod';
import { LabelpickError, type PlainApi } from '../../src/main/api/labelpick';
import type { ExportRequest } from '../../src/main/app/send/contract';
import type { Item } from '../../src/main/domain/items/item';
import { NOTHING_HERE } from '../../src/main/domain/labels/task';
import { FIRST_IMAGE_ID } from '../../src/main/formats/boxes/coco-dataset';
import { elementsAt, parseXml } from '../../src/main/formats/files/xml';
import { sentPicks } from '../../src/main/store/picks';
import { Project } from '../../src/main/store/project';
import type { Box, Boxes } from './expected';

/** A case's project. `folder` is the case's own, from which its images are named. */
export interface Trial {
  api: PlainApi;
  project: string;
  folder: string;
  scratch: string;
}

const Coco = z.object({
  categories: z.array(z.object({ id: z.int(), name: z.string() })),
  images: z.array(z.object({ id: z.int() })),
  annotations: z.array(z.object({ image_id: z.int(), category_id: z.int(), bbox: z.array(z.number()) })),
});

function nameOf({ folder }: Trial, item: Item): string {
  return relative(folder, join(item.folder, item.path));
}

async function namesOf(trial: Trial, ids: number[]): Promise<string[]> {
  return (await trial.api.images({ project: trial.project, ids })).map((item) => nameOf(trial, item));
}

/** A row for each labeled image, with its own `path`, and its `name` from the case's folder. */
export async function exportedLabels(trial: Trial) {
  const { api, project, scratch } = trial;
  const ids = (await api.marks({ project })).labels.map(([id]) => id);
  if (ids.length === 0) return [];
  const names = new Map((await api.images({ project, ids })).map((item) => [item.path, nameOf(trial, item)]));
  const out = join(scratch, 'dataset');
  await api.export({ project, format: 'dataset', out });
  const { data } = Papa.parse<Record<string, string>>(readFileSync(join(out, 'labels.csv'), 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  return data.map(({ path, label }) => ({
    path,
    name: names.get(path) ?? path,
    label,
    tags: label === NOTHING_HERE ? [] : label.split('; '),
  }));
}

export async function exportedBoxes(trial: Trial): Promise<Boxes> {
  const { api, project, scratch } = trial;
  if ((await api.status({ project })).labeled === 0) return {};
  await api.export({ project, format: 'coco', out: join(scratch, 'coco') });
  const [folder, boxes]: [string, Boxes] = [join(scratch, 'coco/annotations'), {}];
  for (const file of readdirSync(folder)) {
    const { categories, images, annotations } = Coco.parse(
      JSON.parse(readFileSync(join(folder, file), 'utf8')),
    );
    const classes = new Map(categories.map(({ id, name }) => [id, name]));
    for (const { id } of images) {
      const [name] = await namesOf(trial, [id - FIRST_IMAGE_ID]);
      boxes[name] = annotations
        .filter((one) => one.image_id === id)
        .map(({ category_id, bbox: [x, y, width, height] }) => [
          classes.get(category_id) ?? '',
          x,
          y,
          x + width,
          y + height,
        ]);
    }
  }
  return boxes;
}

/** Returns the folder of a package that holds the whole pool. */
export async function packedPool(
  { api, project, scratch }: Trial,
  request: Pick<ExportRequest, 'format' | 'prelabels'>,
): Promise<string> {
  const { pool } = await api.status({ project });
  await api.select({ project, strategy: 'random', budget: pool, where: [] });
  return (await api.export({ ...request, project, out: join(scratch, 'package') })).folder;
}

export async function exportedPrelabels(trial: Trial): Promise<Boxes> {
  const file = join(await packedPool(trial, { format: 'cvat', prelabels: true }), 'prelabels.xml');
  const sent = await Project.with(trial.project, ({ db }) => sentPicks(db));
  const names = await namesOf(
    trial,
    sent.map(({ itemId }) => itemId),
  );
  const images = elementsAt(parseXml(readFileSync(file, 'utf8'), file), 'image');
  const boxesOf = (key: string): Box[] =>
    images
      .filter(({ attributes }) => attributes.name?.includes(key))
      .flatMap((image) => elementsAt(image, 'box'))
      .map(({ attributes: { label = '', xtl, ytl, xbr, ybr } }) => [
        label,
        Number(xtl),
        Number(ytl),
        Number(xbr),
        Number(ybr),
      ]);
  return Object.fromEntries(sent.map(({ key }, place) => [names[place], boxesOf(key)]));
}

/** The images that meet a condition, unless it is refused or fewer than `budget` do. */
export async function picksWhere(
  trial: Trial,
  condition: string,
  budget: number,
): Promise<string[] | undefined> {
  try {
    const { picks } = await trial.api.select({
      project: trial.project,
      strategy: 'random',
      where: [condition],
      budget,
    });
    return await namesOf(
      trial,
      picks.slice(0, budget).map(({ id }) => id),
    );
  } catch (error) {
    if (error instanceof LabelpickError) return undefined;
    throw error;
  }
}
