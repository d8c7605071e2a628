import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { posix } from 'node:path';
import { group, index, sum } from 'd3-array';
import { taskOf } from '../../../../tasks';
import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { FOREIGN_PATHS, isAbsoluteAnywhere } from '../../../common/files/foreign-paths';
import { stampIfLarge } from '../../../common/files/large-files';
import { UserError } from '../../../common/messages/errors';
import { count, firstOf, someOf } from '../../../common/messages/words';
import { frameNamedBy } from '../../../domain/items/frame';
import type { Item, Skipped } from '../../../domain/items/item';
import { textOf } from '../../../domain/values/message';
import { leftOutOf } from '../../../formats/answers/answers';
import type { Predicted } from '../../../formats/predictions/predicted';
import { readPredictions } from '../../../formats/predictions/read-predictions';
import { onPoolFrames } from '../../../sources/clips/pool-frames';
import { identifier } from '../../../sources/identify';
import { catalogueItems } from '../../../store/catalogue';
import { classNumbers } from '../../../store/class-numbers';
import { classEdits, classRows } from '../../../store/classes';
import { inTransaction, type Database } from '../../../store/database';
import { keyMaker, keysIn } from '../../../store/export-keys';
import { presentInPool } from '../../../store/items';
import { labelFiles } from '../../../store/label-sources';
import { sentPicks } from '../../../store/picks';
import { predictionFiles, PredictionStage, type PredictionFile } from '../../../store/predictions';
import type { Project } from '../../../store/project';
import { requirePoolSources, stateOfSources } from '../../../store/sources';
import { ClassBook } from '../../labels/class-book';
import { classFinder } from '../../send/class-names';
import { currentClasses } from '../../send/class-numbers';
import { placeToRead } from '../locate-inputs';
import { predictionOf } from './prediction-of';

type Match = { item: Item; isForeign?: boolean } | { reason: string };

/**
 * Reads a model's output, finds the image of each entry, and saves all or nothing. Each location takes the place of
 * what it said before, and of what earlier ones say of the same images.
 */
export async function savePredictions(
  project: Project,
  { locations }: { locations: string[] },
  work: Work,
): Promise<void> {
  work.stage('Reading the predictions');
  const { db } = project;
  requirePoolSources(db);
  const [stage, before] = [new PredictionStage(db), predictionFiles(db)];
  const pool = once(() => poolOf(db));
  const basis = [stateOfSources(db, { poolOnly: true }), taskOf(db).name, classRows(db), classEdits(db)];
  const fresh: [source: number, PredictionFile][] = [];
  for (const [source, location] of locations.entries()) {
    const files = await stampIfLarge(location);
    const stamp = files && keyOf(files, basis);
    // One that follows a fresh one has to take its place again.
    const known = before.find(
      (file) => fresh.length === 0 && file.location === location && file.images === file.given,
    );
    if (stamp && known?.stamp === stamp) continue;
    const read = await stagePredictions(
      project,
      { location, pool: pool(), add: stage.add.bind(stage, source) },
      work,
    );
    const images = stage.count(source);
    if (images === 0)
      throw new UserError(`No prediction in ${location} matches an image of the pool.${read.example}`);
    const file = { ...read.file, images, stamp: read.wasStreamed ? stamp : null };
    if (!known || !isDeepStrictEqual(known, { ...known, ...file })) fresh.push([source, file]);
  }
  if (fresh.length === 0) return;

  work.stage('Saving the predictions');
  inTransaction(db, () => fresh.forEach(([source, file]) => stage.save(source, file)));
  const after = predictionFiles(db);
  const latest = new Map(
    [...before, ...fresh.map(([, file]) => file)].map((file) => [file.location, file.images]),
  );
  for (const [location, had] of latest) {
    const lost = had - (after.find((file) => file.location === location)?.images ?? 0);
    if (lost > 0)
      work.notify(
        `Later predictions have taken the place of those of ${location} for ${count(lost, 'image')}.`,
      );
  }
  const earlier = after.filter(({ location }) => !locations.includes(location));
  if (earlier.length > 0)
    work.notify({
      text: `The earlier predictions of ${someOf(earlier.map(({ location }) => location))} still count for ${count(
        sum(earlier, ({ images }) => images),
        'image',
      )}.`,
      remedy: 'removePredictions',
    });
}

async function stagePredictions(
  project: Project,
  {
    location,
    pool,
    add,
  }: {
    location: string;
    pool: ReturnType<typeof poolOf>;
    add: (itemId: number, json: string | null) => void;
  },
  work: Work,
) {
  const { db } = project;
  const { formats } = taskOf(db);
  const [readAs, warnings, content] = [new Set<string>(), new Set<string>(), createHash('sha256')];
  // A season's output may name millions of images that the pool lacks.
  const unused = { count: 0, first: [] as Skipped[] };
  const leaveOut = (entry: Skipped): unknown => unused.count++ === 0 && unused.first.push(entry);
  const seen = new Set<number>();
  let [wasStreamed, repeated] = [false, 0];

  function take(entry: Predicted, match: Match): void {
    if ('isForeign' in match && match.isForeign) warnings.add(`${location}: ${FOREIGN_PATHS}`);
    const prediction = entry.unread
      ? { reason: entry.unread }
      : 'item' in match
        ? predictionOf(entry, match.item, formats)
        : match;
    if ('reason' in prediction) leaveOut({ path: entry.names[0], reason: prediction.reason });
    if (!('item' in match) || ('reason' in prediction && !entry.unread)) return;
    const [{ id }, json] = [match.item, entry.unread ? null : JSON.stringify(prediction)];
    if (json && seen.has(id)) repeated++;
    if (json) seen.add(id);
    content.update(`${id} ${json}`);
    add(id, json);
  }

  const findClass = classFinder(new ClassBook(db).list());
  const names = {
    labels: labelFiles(db).map((file) => placeToRead(file.location, file.choices)),
    exported: currentClasses(db, classNumbers(db)),
    isClass: (name: string) => findClass(name) !== undefined,
  };
  await readPredictions(location, formats, names, async (read) => {
    const { format, details = [] } = read;
    if (format) readAs.add([format, ...details].join(', '));
    for (const warning of read.warnings ?? []) warnings.add(`${location}: ${textOf(warning)}`);
    const match = pool.matcher(() => read.absolutePaths?.map((path) => ({ names: [path] })) ?? read.entries);
    // The frames of a clip are matched together.
    const held = read.entries.slice();
    await read.more?.((entry) =>
      frameNamedBy(entry.names[0]) ? held.push(entry) : take(entry, match(entry)),
    );
    wasStreamed ||= read.more !== undefined;
    const { entries, unused: between } = await onPoolFrames(project, held, () => pool.items, work);
    for (const entry of entries) take(entry, match(entry));
    leftOutOf([], between.concat(read.unused ?? [])).forEach(leaveOut);
  });

  const example = firstOf(unused.first);
  if (example)
    warnings.add(`${count(unused.count, 'prediction')} of ${location} could not be used.${example}`);
  if (repeated > 0)
    warnings.add(
      `${location} has a further prediction of the same image ${count(repeated, 'time')}. The last counts.`,
    );
  const file = {
    location,
    readAs: [...readAs].join('; '),
    warnings: [...warnings],
    content: content.digest('hex'),
  };
  return { file, example, wasStreamed };
}

function poolOf(db: Database): {
  items: Item[];
  matcher: (entries: () => Pick<Predicted, 'names'>[]) => (entry: Predicted) => Match;
} {
  const items = presentInPool(db);
  const inPool = index(items, ({ id }) => id);
  const all = once(() => index(catalogueItems(db), ({ id }) => id));
  const itemWith = (id?: number): Item | undefined =>
    id === undefined ? id : (inPool.get(id) ?? all().get(id));
  const byName = identifier(new Map(), items);
  // A model that has run on one of our exports names the images by their keys.
  const byKey = once(() => identifier(exportKeysOf(db), items));
  // COCO's ids are its files' names without their leading zeros.
  const numbered = once(() => group(items, ({ path }) => posix.parse(path).name.replace(/^0+(?=\d)/, '')));
  function match(entry: Predicted, anywhere: () => typeof byName): Match {
    const usual = (keysIn(entry.names).length > 0 ? byKey() : byName)(entry);
    const identity = 'reason' in usual && isAbsoluteAnywhere(entry.names[0]) ? anywhere()(entry) : usual;
    if ('id' in identity) {
      const item = itemWith(identity.id);
      return item ? { item, isForeign: 'isForeign' in identity } : { reason: 'Its image is gone.' };
    }
    const [namesake, another] = numbered().get(entry.names[0]) ?? [itemWith(entry.itemId)];
    return namesake && !another ? { item: namesake } : identity;
  }
  return {
    items,
    matcher(entries) {
      const anywhere = once(() => identifier(new Map(), items, entries()));
      return (entry) => match(entry, anywhere);
    },
  };
}

function exportKeysOf(db: Database): Map<string, number> {
  const maker = keyMaker(db);
  return new Map([
    ...sentPicks(db).map(({ key, itemId }) => [key, itemId] as const),
    ...catalogueItems(db).map((item) => [maker.forItem(item), item.id] as const),
  ]);
}
