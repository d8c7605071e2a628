/* A draft's conditions. They are about pictures, since a vendor gets the same from each of several identical files. */

import { UserError } from '../../common/messages/errors';
import { isPlace, valueFor } from '../../domain/attributes/attribute';
import { readCondition, type Condition } from '../../domain/attributes/condition';
import type { Database } from '../../store/database';
import { attributesOf, requireCondition } from './item-attributes';
import { poolFiles } from './pool-files';
import { tableColumn, tablesThatAre } from './table-column';

/** Whether an item's picture meets them all. */
export function pictureTest(
  db: Database,
  where: string[],
  reading: { isLasting?: boolean } = {},
): (id: number) => boolean {
  const tests = where.map((text) => {
    const condition = requireCondition(text, attributesOf(db), reading);
    const changed = changedTableBehind(db, [text]);
    if (changed)
      throw new UserError({
        text: `${changed} has changed since it was read, so ${text} cannot be judged. Read it again.`,
        remedy: 'scanAgain',
      });
    return ofPictures(db, condition);
  });
  return (id) => tests.every((passes) => passes(id));
}

/** A table with the column of one of these conditions, whose file is no longer as it was read. */
export function changedTableBehind(db: Database, where: string[] = []): string | undefined {
  if (where.length === 0 || tablesThatAre('changed', db).length === 0) return undefined;
  return where
    .map((text) => readCondition(text, attributesOf(db), { isLasting: true }))
    .flatMap((condition) =>
      'problem' in condition ? [] : tablesThatAre('changed', db, condition.attribute.name),
    )
    .at(0);
}

function ofPictures(db: Database, { attribute, passes }: Condition): (id: number) => boolean {
  const { isInPool, identical } = poolFiles(db);
  const disputed = tableColumn(db, attribute.name)?.disputed;
  const meets = (id: number): boolean => passes(id) && !disputed?.[id];
  const hasValue = (id: number): boolean => !Number.isNaN(valueFor(attribute, id));
  const overruled = new Map<number, boolean>();
  for (const files of identical) {
    // A copy in another folder says nothing against the picture. Another value in a table does.
    const isBarred = !isPlace(attribute) && files.some((id) => hasValue(id) && !meets(id));
    const originals = files.filter((id) => isInPool[id]);
    const areOriginalsMet = originals.every(meets);
    for (const id of files) {
      if (isBarred) overruled.set(id, false);
      // People copy their labeled images out of the pool, where neither tables nor folders describe them.
      else if (originals.length > 0 && !isInPool[id] && !hasValue(id)) overruled.set(id, areOriginalsMet);
    }
  }
  return (id) => overruled.get(id) ?? meets(id);
}
