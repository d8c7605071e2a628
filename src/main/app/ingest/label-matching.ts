// Which items the entries of a folder or table are about. Whatever is in doubt is reported, never guessed.
import { existsSync } from 'node:fs';
import { group, sum } from 'd3-array';
import { TASKS } from '../../../tasks';
import type { Task } from '../../../tasks/task';
import { chunksOf } from '../../common/collections/chunks';
import { digest, keyOfList } from '../../common/digest';
import { FOREIGN_PATHS } from '../../common/files/foreign-paths';
import { pathWithin } from '../../common/files/paths';
import { someOf } from '../../common/messages/words';
import { wholeFileOf } from '../../domain/items/frame';
import type { Item, Skipped } from '../../domain/items/item';
import { describeLabel, withClasses, type Label } from '../../domain/labels/label';
import type { ReadingChoices } from '../../domain/labels/reading';
import { fingerprinted, leftOutOf, type Answer } from '../../formats/answers/answers';
import { describeMisfits, type Misfit } from '../../formats/boxes/place';
import { identifier } from '../../sources/identify';
import type { Database } from '../../store/database';
import { presentInPool, presentItems } from '../../store/items';
import { labelFiles, type LabelFile, type LabelFileState } from '../../store/label-sources';
import { isSameLabel, isSamePacked, packed, type PackedLabel } from '../../store/label-values';
import { ShapeStage } from '../../store/shape-stage';
import { poolSourceAround, stateOfSources } from '../../store/sources';
import { lastStatementsOf } from '../../store/statements';
import type { TaskAnswers } from '../labels/read-for-task';
import { loosely } from '../labels/spellings';
import { votesOf, withVotes } from '../labels/votes';
import type { LabelInput } from './locate-inputs';
import { memoryOf, type TableMemory } from './table-memory';

/** Only so many images' outlines are copied at a time. */
const IMAGES_AT_ONCE = 100;

/** From here on, to spell every coordinate for a fingerprint would take many seconds. */
const MANY_OBJECTS = 200_000;

export interface Claim {
  itemId: number;
  said: PackedLabel;
  isByFolder?: boolean;
}

export type ReadLabels = TaskAnswers & { choices: ReadingChoices };

interface Claims {
  claims: Claim[];
  /** Those of the claims. */
  shapes: ShapeStage;
  unused: Skipped[];
  /** The names that have matched an item for the first time. */
  bindings: Map<string, number>;
  /** Names that stay with their items, though other pictures have them now. */
  displaced: string[];
  warnings: string[];
}

export interface MatchedLabels
  extends
    Omit<Claims, 'warnings'>,
    Omit<ReadLabels, 'answers' | 'unused'>,
    Pick<LabelFileState, 'content' | 'matchedIn' | 'source' | 'unusedCount'> {
  /** The source of labels that this is, perhaps in another place. */
  known: LabelFile | undefined;
}

/** Saved projects know a table again by this. */
export function contentKeyOf(answers: Answer[]): string {
  if (sum(answers, ({ label }) => label?.objects.length) < MANY_OBJECTS)
    return keyOfList(answers, fingerprinted);
  return keyOfList(answers, ({ label, ...rest }) => [
    fingerprinted(rest),
    label?.tags,
    label?.objects.map(({ class: name, mask, crowd }) => [name, mask, crowd]),
    label && digest(coordinatesOf(label)),
  ]);
}

/** Each polygon follows its length, and a box is one too. */
function coordinatesOf({ objects }: Label): Uint8Array {
  const lists = objects.flatMap(({ box, outline = [] }) => [
    [box.x, box.y, box.width, box.height],
    ...outline,
  ]);
  const all = new Float64Array(sum(lists, ({ length }) => length + 1));
  let end = 0;
  for (const list of lists) {
    all[end] = list.length;
    all.set(list, end + 1);
    end += list.length + 1;
  }
  return new Uint8Array(all.buffer);
}

export function matchLabels(
  db: Database,
  input: LabelInput,
  { answers, ...how }: ReadLabels,
  content = contentKeyOf(answers),
): MatchedLabels {
  const named = itemsFor(db, input);
  const match = (file: LabelFile | undefined): Claims =>
    claimsOf(db, answers, named, file && memoryOf(db, file, answers, named), TASKS[how.task]);
  const files = labelFiles(db).filter(({ kind }) => kind === input.kind);
  const sure =
    files.find(({ location }) => location === input.location) ??
    files.find((file) => input.kind === 'table' && file.content === content);
  const first = match(sure);
  const known = sure ?? files.find((file) => isFormerSelf(db, file, first.claims));
  const { warnings, ...claims } = known === sure ? first : match(known);
  const unused = leftOutOf(answers, how.unused).concat(claims.unused);
  return {
    ...how,
    ...claims,
    unused,
    warnings: [...(how.warnings ?? []), ...warnings],
    known,
    content,
    matchedIn: stateOfSources(db, { poolOnly: true }),
    source: null,
    unusedCount: unused.length,
  };
}

/**
 * A table names images of the pool, and a folder those in it, by their paths from there. A folder labels no frames
 * or later pages, since what a file was filed under may be in few of them.
 */
export function itemsFor(db: Database, { kind, location }: LabelInput): Item[] {
  if (kind === 'table') return presentInPool(db);
  const source = poolSourceAround(db, location) ?? { folder: location };
  const within = pathWithin(source.folder, location);
  const prefix = within ? `${within}/` : '';
  return presentItems(db, source)
    .filter(({ path }) => path.startsWith(prefix) && wholeFileOf(path) === path)
    .map((item) => ({ ...item, folder: location, path: item.path.slice(prefix.length) }));
}

/** It says just the same; or it is gone, and most of what it said is said again. */
function isFormerSelf(db: Database, { id, location }: LabelFile, claims: Claim[]): boolean {
  const before = lastStatementsOf(db, id);
  const same = claims.filter(({ itemId, said }) => isSamePacked(before.get(itemId)?.said, said)).length;
  return existsSync(location) ? same === before.size && same === claims.length : 2 * same > before.size;
}

/** A row with no class is an image that nobody has labeled yet. A folder speaks of whatever is in it now, so it binds nothing. */
function claimsOf(
  db: Database,
  rows: Answer[],
  items: Item[],
  memory: TableMemory | undefined,
  task: Task,
): Claims {
  const identify = identifier(new Map(), items, rows);
  const found: Omit<Claims, 'warnings'> = {
    claims: [],
    shapes: new ShapeStage(db),
    unused: [],
    bindings: new Map(),
    displaced: [],
  };
  const sizes = new Map(items.map(({ id, width, height }) => [id, { width, height }]));
  // An item whose file is away has none.
  const sizeOf = (itemId = NaN) => sizes.get(itemId) ?? { width: 0, height: 0 };

  let areForeign = false;
  const entries = rows.flatMap((row) => {
    const { names, isByFolder } = row;
    const name = names.at(0) ?? '';
    if (!row.label && !row.unread) {
      if (isByFolder) found.unused.push({ path: name, reason: task.words.unlabeledInFolder });
      return [];
    }

    const [named, bound] = [identify(row), isByFolder ? undefined : memory?.bindings.get(name)];
    const bearer = 'id' in named ? named.id : undefined;
    areForeign ||= 'isForeign' in named;
    // The owner may have renamed a file and its row alike.
    const hasFollowed = bound !== bearer && !isSaidOf(bound, row) && isSaidOf(bearer, row);
    const itemId = hasFollowed ? bearer : (bound ?? bearer);
    if (itemId === undefined) {
      if ('reason' in named && !row.unread) found.unused.push({ path: name, reason: named.reason });
      return [];
    }
    if (bearer !== undefined && bearer !== itemId) found.displaced.push(name);
    if (!isByFolder && (itemId !== bound || !memory?.isSaved)) found.bindings.set(name, itemId);
    return { ...row, itemId, name };
  });

  function isSaidOf(itemId: number | undefined, row: Answer): boolean {
    const said = memory?.said(itemId);
    if (!said) return false;
    const votes = votesOf(row, sizeOf(itemId), task);
    return 'labels' in votes && isSamePacked(said, votes.labels[0] && packed(votes.labels[0]));
  }

  const imageOf = ({ itemId, name }: (typeof entries)[number]) => ({ ...sizeOf(itemId), path: name });
  const misfits: [string, Misfit][] = [];
  function* votedByItem() {
    for (const some of chunksOf([...group(entries, ({ itemId }) => itemId).values()], IMAGES_AT_ONCE)) {
      const votes = withVotes(some.flat(), imageOf, task);
      for (const entry of votes.leftOut) found.unused.push(entry);
      for (const misfit of votes.misfits) misfits.push(misfit);
      yield* group(votes.voted, ({ itemId }) => itemId);
    }
  }
  for (const [itemId, own] of votedByItem()) {
    const { label, counts } = task.merge(spelledAlike(own.flatMap(({ labels }) => labels)));
    // Rows that name no annotators are no votes: a table that disagrees with itself has a slip in it.
    if (label !== null && (counts.length === 1 || own.every(({ annotator }) => annotator))) {
      found.claims.push({ itemId, said: found.shapes.pack(label), isByFolder: own[0].isByFolder });
      continue;
    }
    const reason = `It has several labels (${someOf(counts.map((tally) => describeLabel(tally.label)))}). Keep one.`;
    for (const path of new Set(own.map(({ name }) => name))) found.unused.push({ path, reason });
  }
  const warnings = describeMisfits(misfits);
  return { ...found, warnings: areForeign ? [FOREIGN_PATHS, ...warnings] : warnings };
}

/** Labels that differ only in case or spacing become the first of them. */
function spelledAlike(labels: Label[]): Label[] {
  if (labels.length === 1) return labels;
  const loose = labels.map((label) => withClasses(label, loosely));
  return loose.map((own) => labels[loose.findIndex((other) => isSameLabel(other, own))]);
}
