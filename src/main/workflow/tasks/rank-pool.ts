import { keyOf } from '../../common/digest';
import type { Work } from '../../common/work';
import { startBackend } from '../../compute/backend';
import { extractorFor, parseChoice } from '../../features/choice';
import type { Extractor } from '../../features/extractor';
import { DAMAGE_VERSION } from '../../images/damage';
import { findStrategy } from '../../selection/catalog';
import { takePicks } from '../../selection/take-picks';
import type { Labeled } from '../../selection/strategy';
import type { RankedId, RankingSettings } from '../../store/batches';
import { poolItems, type Item } from '../../store/items';
import { labeledItems } from '../../store/labels';
import { Project } from '../../store/project';
import { recordedExtractor } from '../../store/settings';
import { damagedFeaturesOf, featuresOf } from './item-features';

export interface RankRequest {
  project: string;
  settings: RankingSettings;
  horizon: number;
}

export async function rankPool(
  { project: folder, settings, horizon }: RankRequest,
  work: Work,
): Promise<RankedId[]> {
  work.stage('Starting');
  const [strategy, backend] = await Promise.all([findStrategy(settings.strategy).load(), startBackend()]);

  return Project.with(folder, async (project) => {
    const extractor = extractorFor(parseChoice(recordedExtractor(project.db) ?? ''));
    const { originals, copies } = splitCopies(poolItems(project.db));
    const order = await strategy.prepare({
      pool: { size: originals.length, features: () => featuresOf(originals, extractor, project.cache, work) },
      labeled: labeledSet(project, extractor, { seed: settings.seed, backend: backend.name }, work),
      blockSize: settings.blockSize,
      seed: settings.seed,
      work,
    });
    const picks = await takePicks(order, Math.min(horizon, originals.length), work);
    return [
      ...picks.map(({ index, ...pick }) => ({ itemId: originals[index].id, ...pick })),
      ...copies.slice(0, horizon - picks.length).map(({ id }) => ({ itemId: id })),
    ];
  });
}

/** A second label on the same bytes teaches nothing, so exact copies come after everything else. */
function splitCopies(byHash: Item[]): { originals: Item[]; copies: Item[] } {
  const isCopy = ({ hash }: Item, place: number): boolean => place > 0 && byHash[place - 1].hash === hash;
  return { originals: byHash.filter((item, place) => !isCopy(item, place)), copies: byHash.filter(isCopy) };
}

function labeledSet(
  { db, cache }: Project,
  extractor: Extractor,
  run: { seed: number; backend: string },
  work: Work,
): Labeled {
  // A copy could otherwise land in the validation half while its original trains.
  const items = [...new Map(labeledItems(db).map((item) => [`${item.hash} ${item.class}`, item])).values()];
  const names = [...new Set(items.map((item) => item.class))];
  const classes = Int32Array.from(items, (item) => names.indexOf(item.class));
  const inputs = keyOf(
    items.map(({ hash }) => hash),
    [...classes],
    extractor.id,
    DAMAGE_VERSION,
    run,
  );
  const remember: Labeled['remember'] = (key, compute) => cache.remember(keyOf(inputs, key), compute);

  return {
    classes,
    classCount: names.length,
    features: () => featuresOf(items, extractor, cache, work),
    corruptedFeatures: (rows) =>
      remember(['damaged features', rows], () =>
        damagedFeaturesOf(
          rows.map((row) => items[row]),
          extractor,
          run.seed,
          work,
        ),
      ),
    remember,
  };
}
