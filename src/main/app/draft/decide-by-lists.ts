import { basename } from 'node:path';
import { describeNamesakes } from '../../common/files/match-names';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import type { DecisionLists, ListsDecided } from '../../domain/batches/constraints';
import type { Item } from '../../domain/items/item';
import { poolFirstMatcher } from '../../sources/identify';
import { locate } from '../../sources/locate';
import { addDecisions } from '../../store/acts';
import type { Database } from '../../store/database';
import { currentDecisions, neverSent, type DecisionChange } from '../../store/decisions';
import { idsAmong, itemsWithIds, presentInPool } from '../../store/items';
import { pendingIds } from '../../store/picks';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import { amend } from '../labels/amend';
import { restOfBursts } from './decide';

/**
 * Both lists are one edit, and what is decided already is no edit. The draft does not refill, because the selection
 * that follows may have a larger budget.
 */
export async function decideByLists(project: Project, lists: DecisionLists, job: Job): Promise<ListsDecided> {
  const { db } = project;
  await refreshBursts(project, job);
  const [keep, listed] = [await listedIn(db, lists.keep), await listedIn(db, lists.exclude)];
  const rest = restOfBursts(db, listed.ids);
  const exclude = lists.withBursts ? listed.items.concat(rest) : listed.items;
  const unwanted = new Set(exclude.map(({ hash }) => hash));
  const onBoth = keep.items.filter(({ hash }) => unwanted.has(hash));
  if (onBoth.length > 0)
    throw new UserError(
      `Both lists have ${pathsOf(onBoth)}, or an identical file${lists.withBursts ? ', or one of its burst' : ''}. Take each off one list.`,
    );

  const [barred, pending] = [neverSent(db), new Set(pendingIds(db))];
  const open = new Set(idsAmong(db, 'unlabeled', keep.ids));
  const keptBefore = new Set(itemsWithIds(db, currentDecisions(db).kept).map(({ hash }) => hash));
  const canKeep = ({ id }: Item): boolean => open.has(id) && !barred.has(id);
  const kept = keep.items.filter((item) => canKeep(item) && !keptBefore.has(item.hash));
  // Labeled ones too, which could otherwise go out as examples or checks.
  const excluded = exclude.filter(({ id }) => !barred.has(id));

  const edit = [
    ...(kept.length > 0 ? [`Keep ${count(kept.length, 'image')}`] : []),
    ...(excluded.length > 0 ? [`Never send ${count(excluded.length, 'image')}`] : []),
  ].join('; ');
  const changes = [
    ...kept.map(({ id }): DecisionChange => [id, 'keep']),
    ...excluded.map(({ id }): DecisionChange => [id, 'exclude']),
  ];
  if (changes.length > 0) amend(db, {}, () => addDecisions(db, edit, changes));

  return {
    edit: edit || null,
    restOfBursts: lists.withBursts ? [] : rest.map(({ name }) => name),
    warnings: [
      ...keep.warnings,
      ...listed.warnings,
      ...about(
        keep.items.filter((item) => !canKeep(item)),
        'Labeled, pending and excluded images are not kept',
      ),
      ...about(
        exclude.filter(({ id }) => pending.has(id)),
        'An exported batch already has excluded images',
      ),
    ],
  };
}

/** In the list's order. Identical files share one decision, so each picture comes once. */
async function listedIn(db: Database, file: string | undefined) {
  if (file === undefined) return { items: [], ids: [], warnings: [] };
  const { location, isFolder } = await locate(file, 'list of images');
  if (isFolder) throw new UserError(`${location} is a folder. Give a file with a name on each line.`);
  // On demand, since opening a project should not wait for the parsers of tables.
  const names = await (await import('../../formats/tables/lists')).readNameList(location);
  const match = poolFirstMatcher(db, presentInPool(db), () => names);

  const [byHash, unmatched] = [new Map<string, Item>(), [] as string[]];
  for (const name of names) {
    const files = match(name);
    const firsts = files.map(([item]) => item);
    if (firsts.some(({ hash }) => hash !== firsts[0].hash))
      throw new UserError(
        `"${name}" in ${location} could be any of ${describeNamesakes(firsts)}. Give its whole path.`,
      );
    if (files.length === 0) unmatched.push(name);
    for (const item of files.at(0) ?? []) byHash.set(item.hash, item);
  }
  if (byHash.size === 0 && unmatched.length > 0)
    throw new UserError(
      `No name in ${location} matches an image: ${someOf(unmatched)}. Give a name on each line, or a table with a "path" column.`,
    );
  const items = [...byHash.values()];
  const warning = `No image matches ${count(unmatched.length, 'name')} in ${basename(location)}: ${someOf(unmatched)}.`;
  return { items, ids: items.map(({ id }) => id), warnings: unmatched.length > 0 ? [warning] : [] };
}

function pathsOf(items: Item[]): string {
  return someOf(items.map(({ path }) => path));
}

function about(items: Item[], warning: string): string[] {
  return items.length > 0 ? [`${warning}: ${pathsOf(items)}.`] : [];
}
