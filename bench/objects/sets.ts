// Four real sets with objects. CamVid and Aquarium had a part in tuning the heads, on other draws.
import { copyFileSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, parse } from 'node:path';
import { finish } from '../../src/main/api/contract';
import type { Api } from '../../src/main/api/labelpick';
import { seeded, shuffled } from '../../src/main/compute/random';
import type { Label } from '../../src/main/domain/labels/label';
import { readAnswers } from '../../src/main/formats/answers/read-answers';
import { placeDrawing } from '../../src/main/formats/boxes/place';
import { unpacked } from '../support/archives';
import { cacheFolder, scratchFolder } from '../support/places';

const ALL = {
  CamVid: { folder: 'camvid', task: 'masks', tested: 0 },
  Aquarium: { folder: 'aquarium', task: 'boxes', tested: 190 },
  clothing: { folder: 'clothing', task: 'masks', tested: 150 },
  'NEU-DET': { folder: 'neu-det', task: 'boxes', tested: 150 },
};
export type SetName = keyof typeof ALL;

/** `SETS` names some of them, with commas between. */
export function setsAmong(names: SetName[]): SetName[] {
  return names.filter((name) => process.env.SETS?.split(',').includes(name) ?? true);
}

export interface Picture {
  name: string;
  file: string;
  label: Label;
}

export interface ObjectSet {
  name: SetName;
  task: string;
  root: string;
  test: Picture[];
  rest: Picture[];
  /** Its projects share one cache, so that no image is read twice. */
  isCached: boolean;
}

export async function loadSet(name: SetName): Promise<ObjectSet> {
  const { folder, task, tested } = ALL[name];
  const root = join(unpacked(`${task}/${folder}.tar.gz`), folder);
  const answers = new Map(
    (await readAnswers(root)).answers.map((answer) => [parse(answer.names[0]).name, answer]),
  );
  const pictures = readdirSync(join(root, 'images'))
    .sort()
    .map((own): Picture => {
      const { label, canvas } = answers.get(parse(own).name) ?? {};
      const placed =
        label && canvas && placeDrawing({ objects: label.objects, canvas }, { width: 0, height: 0 });
      const objects = placed && 'objects' in placed ? placed.objects : [];
      return { name: own, file: join(root, 'images', own), label: { tags: [], objects } };
    });
  const order = shuffled(pictures, seeded(0, 'test'));
  const test = tested > 0 ? order.slice(0, tested) : pictures.filter(({ name: own }) => isTestFrame(own));
  return { name, task, root, isCached: true, test, rest: order.filter((picture) => !test.includes(picture)) };
}

function isTestFrame(name: string): boolean {
  return name.startsWith('Seq05VD') || (name.startsWith('0001TP') && name >= '0001TP_008550');
}

export interface Opened {
  project: string;
  /** For whatever else is written. */
  folder: string;
  addToPool: (some: Picture[]) => Promise<void>;
  label: (some: Picture[]) => Promise<void>;
}

/** A new project with these as its pool. */
export async function withProject<Result>(
  api: Api,
  set: ObjectSet,
  pictures: Picture[],
  use: (project: Opened) => Promise<Result>,
): Promise<Result> {
  const folder = scratchFolder();
  const [project, pool] = [join(folder, 'p.labelpick'), join(folder, 'pool')];
  for (const place of [project, pool]) mkdirSync(place);
  const kept = join(cacheFolder(`objects/${ALL[set.name].folder}.labelpick`), 'cache.db');
  if (set.isCached) symlinkSync(kept, join(project, 'cache.db'));

  async function addToPool(some: Picture[]): Promise<void> {
    for (const { name, file } of some) copyFileSync(file, join(pool, name));
    await finish(api.add({ project, pool, task: set.task, features: 'dinov2' }));
  }
  async function label(some: Picture[]): Promise<void> {
    const images = await api.findImages({ project, names: some.map(({ name }) => name) });
    await finish(
      api.saveAnswers({
        project,
        answers: images.map(({ id }, place) => ({ id, label: some[place].label })),
      }),
    );
  }
  await addToPool(pictures);
  return use({ project, folder, addToPool, label });
}

/** A new project whose test sample is the set's test images, with these as its pool. */
export function withTestedProject<Result>(
  api: Api,
  set: ObjectSet,
  pool: Picture[],
  use: (project: Opened) => Promise<Result>,
): Promise<Result> {
  return withProject(api, set, set.test, async (opened) => {
    const size = set.test.length;
    await finish(api.select({ project: opened.project, strategy: 'random', budget: size, testSample: size }));
    await opened.label(set.test);
    await opened.addToPool(pool);
    return use(opened);
  });
}
