// Which items the entries of a folder or table are about. Whatever is in doubt is reported, never guessed.
import { existsSync } from 'node:fs';
import { group } from 'd3-array';
import { keyOf } from '../../common/digest';
import { pathWithin } from '../../common/paths';
import { someOf } from '../../common/words';
import type { Skipped } from '../../domain/item';
import type { Label } from '../../domain/label';
import type { ReadingChoices } from '../../domain/reading';
import type { Answer, Answers } from '../../formats/answers';
import { identifier } from '../../sources/identify';
import type { Database } from '../../store/database';
import { presentItems } from '../../store/items';
import { labelFiles, type LabelFile, type LabelFileState } from '../../store/label-sources';
import { ensureSource, poolSource, stateOfSources } from '../../store/sources';
import { lastStatementsOf } from '../../store/statements';
import { taskOf } from '../../tasks';
import type { Task } from '../../tasks/task';
import { loosely } from '../labels/class-book';
import type { LabelInput } from './locate-inputs';
import { memoryOf, type Named, type TableMemory } from './table-memory';

export interface Claim {
  itemId: number;
  said: Label;
  isByFolder?: boolean;
}

export type ReadLabels = Answers & { choices: ReadingChoices };

interface Claims {
  claims: Claim[];
  unused: Skipped[];
  /** The names that have matched an item for the first time. */
  bindings: Map<string, number>;
  /** Names that stay with their items, though other pictures have them now. */
  displaced: string[];
}

export interface MatchedLabels
  extends
    Claims,
    Omit<ReadLabels, 'answers'>,
    Pick<LabelFileState, 'content' | 'matchedIn' | 'source' | 'unusedCount'> {
  /** The source of labels that this is, perhaps in another place. */
  known: LabelFile | undefined;
}

export function matchLabels(db: Database, input: LabelInput, { answers, ...how }: ReadLabels): MatchedLabels {
  const named = itemsFor(db, input);
  const match = (file: LabelFile | undefined): Claims =>
    claimsOf(answers, named, file && memoryOf(db, file, answers, named), taskOf(db));
  const content = keyOf(answers);
  const files = labelFiles(db).filter(({ kind }) => kind === input.kind);
  const sure =
    files.find(({ location }) => location === input.location) ??
    files.find((file) => input.kind === 'table' && file.content === content);
  const first = match(sure);
  const known = sure ?? files.find((file) => isFormerSelf(db, file, first.claims));
  const claims = known === sure ? first : match(known);
  return {
    ...how,
    ...claims,
    known,
    content,
    matchedIn: stateOfSources(db, { poolOnly: true }),
    source: null,
    unusedCount: claims.unused.length,
  };
}

/** A table names images of the pool, and a folder those in it, by their paths from there. */
export function itemsFor(db: Database, { kind, location }: LabelInput): Named {
  const pool = poolSource(db);
  if (pool && kind === 'table') return { items: presentItems(db, pool), folder: pool.folder };
  const within = pool && pathWithin(pool.folder, location);
  const prefix = within ? `${within}/` : '';
  const source = pool && within !== undefined ? pool : ensureSource(db, location);
  const items = presentItems(db, source).filter(({ path }) => path.startsWith(prefix));
  return {
    items: items.map((item) => ({ ...item, path: item.path.slice(prefix.length) })),
    folder: location,
  };
}

/** It says just the same; or it is gone, and most of what it said is said again. */
function isFormerSelf(db: Database, { id, location }: LabelFile, claims: Claim[]): boolean {
  const before = lastStatementsOf(db, id);
  const same = claims.filter(({ itemId, said }) => before.get(itemId)?.said === said).length;
  return existsSync(location) ? same === before.size && same === claims.length : 2 * same > before.size;
}

/** A row with no class is an image that nobody has labeled yet. A folder speaks of whatever is in it now, so it binds nothing. */
function claimsOf(
  rows: Answer[],
  { items, folder }: Named,
  memory: TableMemory | undefined,
  task: Task,
): Claims {
  const identify = identifier(new Map(), items, folder);
  const found: Claims = { claims: [], unused: [], bindings: new Map(), displaced: [] };
  const votes = rows.flatMap((row) => {
    const {
      names: [name = ''],
      classes,
      annotator,
      isByFolder,
    } = row;
    if (classes.length === 0 && isByFolder)
      found.unused.push({ path: name, reason: 'It is not in a class folder, and no file here labels it.' });
    if (classes.length === 0) return [];
    const [named, bound] = [identify(row), isByFolder ? undefined : memory?.bindings.get(name)];
    const bearer = 'id' in named ? named.id : undefined;
    // The owner may have renamed a file and its row alike.
    const hasFollowed = memory?.said(bound) !== classes[0] && memory?.said(bearer) === classes[0];
    const itemId = hasFollowed ? bearer : (bound ?? bearer);
    if (itemId === undefined) {
      if ('reason' in named) found.unused.push({ path: name, reason: named.reason });
      return [];
    }
    if (bearer !== undefined && bearer !== itemId) found.displaced.push(name);
    if (!isByFolder && (itemId !== bound || !memory?.isSaved)) found.bindings.set(name, itemId);
    return task.votesOf(classes).map((label) => ({ itemId, name, annotator, label, isByFolder }));
  });

  for (const [itemId, own] of group(votes, (vote) => vote.itemId)) {
    const spelled = (label: Label): Label =>
      own.find((vote) => loosely(vote.label) === loosely(label))?.label ?? label;
    const { label, counts } = task.merge(own.map((vote) => spelled(vote.label)));
    // Rows that name no annotators are no votes: a table that disagrees with itself has a slip in it.
    if (label !== null && (counts.length === 1 || own.every(({ annotator }) => annotator))) {
      found.claims.push({ itemId, said: label, isByFolder: own[0].isByFolder });
      continue;
    }
    const reason = `It has several labels (${someOf(counts.map((tally) => tally.class))}). Keep one.`;
    for (const path of new Set(own.map(({ name }) => name))) found.unused.push({ path, reason });
  }
  return found;
}
