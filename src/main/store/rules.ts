import type { Attribute } from '../domain/attribute';
import { column, type Database } from './database';
import { raiseRevision } from './settings';

export interface StoredRule {
  id: number;
  condition: string;
  column: string;
  kind: Attribute['kind'];
  /** Where the column's values come from: the user's tables, the files' paths, or what cameras wrote in them. */
  origin: 'table' | 'place' | 'capture';
}

/** The earliest first. */
export function allRules(db: Database): StoredRule[] {
  return db
    .prepare<[], StoredRule>(
      'SELECT id, condition, column_name AS column, kind, origin FROM rules ORDER BY id',
    )
    .all();
}

/** With an id, it takes that rule's place and keeps its members. */
export function saveRule(db: Database, rule: Omit<StoredRule, 'id'> & { id: number | null }): void {
  db.prepare(
    `INSERT INTO rules VALUES (:id, :condition, :column, :kind, :origin)
     ON CONFLICT DO UPDATE SET condition = :condition, column_name = :column, kind = :kind, origin = :origin`,
  ).run(rule);
  raiseRevision(db);
}

export function deleteRule(db: Database, id: number): void {
  db.prepare('DELETE FROM rules WHERE id = ?').run(id);
  raiseRevision(db);
}

export function membersOfRule(db: Database, id: number): number[] {
  return column(db, 'SELECT item_id FROM rule_members WHERE rule_id = ?', id);
}

export function addRuleMembers(db: Database, id: number, itemIds: number[]): void {
  db.prepare('INSERT OR IGNORE INTO rule_members SELECT ?, value FROM json_each(?)').run(
    id,
    JSON.stringify(itemIds),
  );
}

/** It differs once a rule or its members do. */
export function stateOfRules(db: Database): unknown[] {
  return db
    .prepare(
      'SELECT *, (SELECT count(*) FROM rule_members WHERE rule_id = id) AS members FROM rules ORDER BY id',
    )
    .all();
}
