// Which split of a dataset an image is in. A burst and all its identical files are always on one side.
import { groups, sort } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import { keyOf } from '../../common/digest';
import type { Item } from '../../domain/items/item';
import { classesOf, type Label } from '../../domain/labels/label';
import type { Authority } from '../../domain/labels/record';
import type { Split } from '../../formats/datasets/dataset';
import { burstsOf } from '../../store/bursts';
import type { Database } from '../../store/database';
import { heldOutItems } from '../../store/held-out';
import { itemsWithIds } from '../../store/items';
import { labeledItems, modelLabeledItems } from '../../store/labels';
import { testIds } from '../../store/picks';

/** Of each class. One that is in few or long bursts may give more, or it could not be validated at all. */
const VALIDATION = { share: 0.2, most: 0.3, mostOfRare: 0.5 };

export interface ExportedLabel extends Item {
  label: Label;
  authority: Authority;
  /** The same for all images that are one piece of evidence. */
  burst: string;
  /** Null for a model's label beside the test sample: it can neither test nor train. */
  split: Split | null;
}

export function labelsToExport(db: Database, withModelLabels: boolean): ExportedLabel[] {
  const [burstOf, known] = [burstFinder(db), labeledItems(db)];
  const testing = new Set(known.filter(({ isTest, isHeldOut }) => isTest || isHeldOut).map(burstOf));
  const byPeople = known.map((item): ExportedLabel => {
    const burst = burstOf(item);
    const authority = item.received ? 'vendor' : 'owner';
    return { ...item, authority, burst, split: testing.has(burst) ? 'test' : 'train' };
  });
  if (!withModelLabels) return byPeople;

  // Their labels may still come.
  for (const item of itemsWithIds(db, [...testIds(db), ...heldOutItems(db).keys()]))
    testing.add(burstOf(item));
  return byPeople.concat(
    modelLabeledItems(db).map((item) => {
      const burst = burstOf(item);
      return { ...item, authority: 'model', burst, split: testing.has(burst) ? null : 'train' };
    }),
  );
}

/** A burst is named by the least hash in it. Going by hashes joins a frame's copy to it, and two bursts that share a file. */
function burstFinder(db: Database): (item: Item) => string {
  const [bursts, leaders] = [burstsOf(db), new Map<string, string>()];
  function leaderOf(hash: string): string {
    let leader = hash;
    while (leaders.has(leader)) leader = leaders.get(leader) as string;
    if (leader !== hash) leaders.set(hash, leader);
    return leader;
  }
  for (const [, frames] of groups(itemsWithIds(db, [...bursts.keys()]), ({ id }) => bursts.get(id))) {
    const [least, ...others] = [...new Set(frames.map(({ hash }) => leaderOf(hash)))].sort();
    for (const other of others) leaders.set(other, least);
  }
  return ({ hash }) => leaderOf(hash);
}

type Trainable = Pick<ExportedLabel, 'burst' | 'authority' | 'label'>;

/**
 * Draws whole bursts by lot, until they have a fifth of each class and of all images. The rarest classes draw first,
 * and each keeps most of its images for training. A burst has the same lot in every export.
 */
export function validationBursts(images: Trainable[]): Set<string> {
  const bursts = sort(
    groups(images, ({ burst }) => burst)
      .filter(([, own]) => own.every(({ authority }) => authority !== 'model'))
      .map(([name, own]) => ({
        name,
        size: own.length,
        lot: keyOf('validation', name),
        counts: strataOf(own),
      })),
    ({ lot }) => lot,
  );
  const [totals, taken, drawn] = [strataOf(images), new Map<Stratum, number>(), new Set<string>()];
  const shareWith = (stratum: Stratum, more = 0): number =>
    ((taken.get(stratum) ?? 0) + more) / (totals.get(stratum) ?? 1);

  const holders = new Map([...totals.keys()].map((stratum) => [stratum, [] as typeof bursts]));
  for (const burst of bursts) for (const stratum of burst.counts.keys()) holders.get(stratum)?.push(burst);
  function draw(own: typeof bursts, most: number, isEnough: () => boolean): void {
    for (const { name, counts } of own) {
      if (isEnough()) return;
      if (drawn.has(name) || [...counts].some(([one, more]) => shareWith(one, more) > most)) continue;
      drawn.add(name);
      for (const [one, more] of counts) taken.set(one, (taken.get(one) ?? 0) + more);
    }
  }
  const rarestFirst = sort(
    holders,
    ([one]) => totals.get(one),
    ([one]) => one === null,
    ([one]) => one,
  );
  for (const [stratum, own] of rarestFirst) {
    draw(own, VALIDATION.most, () => shareWith(stratum) >= VALIDATION.share);
    draw(own, VALIDATION.mostOfRare, () => shareWith(stratum) > 0);
  }

  const [smallest] = sort(bursts, ({ size }) => size);
  return drawn.size === 0 && bursts.length > 1 ? new Set([smallest.name]) : drawn;
}

/** A class, or null for all images together. */
type Stratum = string | null;

function strataOf(images: Trainable[]): Map<Stratum, number> {
  const classes = images.flatMap(({ label }) => classesOf(label));
  return new Map<Stratum, number>(countBy(classes, String)).set(null, images.length);
}
