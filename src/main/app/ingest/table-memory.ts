import { group } from 'd3-array';
import { keyOf } from '../../common/digest';
import type { Item } from '../../domain/items/item';
import { fingerprinted, type Answer } from '../../formats/answers/answers';
import { identifier } from '../../sources/identify';
import type { Database } from '../../store/database';
import { bindingsOf, type LabelFile } from '../../store/label-sources';
import type { PackedLabel } from '../../store/label-values';
import { allSources } from '../../store/sources';
import { lastStatementsOf, type Statement } from '../../store/statements';

/** What a table has said before. */
export interface TableMemory {
  /** By its name for an image, the item that this first matched. */
  bindings: Map<string, number>;
  /** False if the bindings have only now been worked out. */
  isSaved: boolean;
  said(itemId: number | undefined): PackedLabel | null | undefined;
}

export function memoryOf(db: Database, file: LabelFile, rows: Answer[], named: Item[]): TableMemory {
  const [statements, bindings] = [lastStatementsOf(db, file.id), bindingsOf(db, file.id)];
  const said: TableMemory['said'] = (itemId = NaN) => statements.get(itemId)?.said;
  // Format 1 kept a fingerprint of the rows and their pool, but no bindings.
  const isAsInFormat1 =
    file.matchedIn === null &&
    allSources(db).some(({ id }) => keyOf(id, rows.map(fingerprinted)) === file.content);
  return {
    said,
    isSaved: !isAsInFormat1,
    bindings: isAsInFormat1 ? bindingsByLabel(rows, statements, named) : bindings,
  };
}

/** A row goes with the item of its name if that has its label, and otherwise with any that has it and is left over. */
function bindingsByLabel(
  rows: Answer[],
  statements: Map<number, Pick<Statement, 'itemId' | 'said'>>,
  items: Item[],
): Map<string, number> {
  const identify = identifier(new Map(), items);
  const bindings = new Map<string, number>();
  for (const { names, label } of rows) {
    const named = identify({ names });
    if ('id' in named && statements.get(named.id)?.said?.tags[0] === label?.tags[0])
      bindings.set(names[0], named.id);
  }
  const taken = new Set(bindings.values());
  const left = group(
    [...statements.values()].filter(({ itemId }) => !taken.has(itemId)),
    ({ said }) => said?.tags[0],
  );
  for (const { names, label } of rows) {
    const statement = bindings.has(names[0]) ? undefined : left.get(label?.tags[0])?.shift();
    if (statement) bindings.set(names[0], statement.itemId);
  }
  return bindings;
}
