/* A column of the user's tables, with how far it can be trusted to decide what is sent. */

import { fileFingerprint } from '../../common/files/file-fingerprint';
import type { Attribute } from '../../domain/attributes/attribute';
import type { Database } from '../../store/database';
import { idSpan } from '../../store/items';
import { metadataColumns, tableFiles } from '../../store/metadata';
import { merged } from './columns';

export interface TableColumn {
  attribute: Attribute;
  /** As the tables before the last have it, whose values may be overruled. Those whose files are gone are left out. */
  earlier: Attribute[];
  /** By item id, 1 if two rows give it different values. */
  disputed: Uint8Array;
  /** By item id, 1 if its value is from a table whose file is gone. */
  unconfirmed: Uint8Array;
}

/** The tables whose files are not as they were read. With a name, just those that have that column. */
export function tablesThatAre(state: 'changed' | 'gone', db: Database, name?: string): string[] {
  return tableFiles(db, name).flatMap(({ location, file }) => {
    const now = fileFingerprint(location);
    // A table of format 2 has no fingerprint until the next scan.
    const isChanged = now !== null && file !== null && now !== file;
    return (state === 'gone' ? now === null : isChanged) ? location : [];
  });
}

export function tableColumn(db: Database, name: string): TableColumn | undefined {
  const [columns, span, gone] = [metadataColumns(db, name), idSpan(db), tablesThatAre('gone', db, name)];
  if (columns.length === 0) return undefined;
  const [disputed, unconfirmed] = [new Uint8Array(span), new Uint8Array(span)];
  for (const column of columns) {
    const isGone = Number(gone.includes(column.location));
    // A later table's value takes the place of an earlier one, and of its doubts.
    column.data.forEach((value, id) => {
      if (Number.isNaN(value)) return;
      disputed[id] = 0;
      unconfirmed[id] = isGone;
    });
    for (const id of column.disputed) disputed[id] = 1;
  }
  const earlier = columns.slice(0, -1).filter(({ location }) => !gone.includes(location));
  return { attribute: merged(columns, span), earlier, disputed, unconfirmed };
}
