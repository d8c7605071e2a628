import { inTransaction, type Database } from './database';

/** A part of the cache with a limit on its size. What was used longest ago makes room. */
export class Shelf {
  constructor(
    private readonly db: Database,
    private readonly name: string,
    readonly mostBytes: number,
  ) {}

  has(key: string): boolean {
    return this.idOf(key) !== undefined;
  }

  take(key: string): Buffer | undefined {
    const [{ db }, id] = [this, this.idOf(key)];
    if (id === undefined) return undefined;
    db.run`UPDATE shelved SET used = (SELECT max(used) + 1 FROM shelved) WHERE id = ${id}`;
    return db.value`SELECT bytes FROM shelved_bytes WHERE id = ${id}`;
  }

  put(key: string, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const { db, name, mostBytes } = this;
    inTransaction(db, () => {
      // First, so that the new bytes take the old ones' pages.
      db.run`DELETE FROM shelved WHERE shelf = ${name} AND (key = ${key} OR id IN (
        SELECT id FROM (SELECT id, sum(size) OVER (ORDER BY used DESC) AS total FROM shelved WHERE shelf = ${name})
        WHERE total > ${mostBytes - byteLength}))`;
      const id = db.value<number>`INSERT INTO shelved (shelf, key, used, size)
        SELECT ${name}, ${key}, coalesce(max(used), 0) + 1, ${byteLength} FROM shelved RETURNING id`;
      db.run`INSERT INTO shelved_bytes VALUES (${id}, ${Buffer.from(buffer, byteOffset, byteLength)})`;
    });
  }

  private idOf(key: string): number | undefined {
    return this.db.value`SELECT id FROM shelved WHERE shelf = ${this.name} AND key = ${key}`;
  }
}
