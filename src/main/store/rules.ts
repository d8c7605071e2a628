import type { Attribute } from '../domain/attributes/attribute';
import type { Database } from './database';
import { raiseRevision } from './settings';

/** The column that a rule is about. Another of the same name cannot stand in for it. */
export interface Subject extends Pick<Attribute, 'name' | 'kind'> {
  /** Where its values come from: the user's tables, the files' paths, or what cameras wrote in them. */
  origin: 'table' | 'place' | 'capture';
}

export interface StoredRule {
  id: number;
  condition: string;
  /** Null until the rule has been checked against the images. */
  subject: Subject | null;
}

/** The earliest first. */
export function allRules(db: Database): StoredRule[] {
  return db.rows`SELECT id, condition, subject AS "subject:json" FROM rules ORDER BY id`;
}

/** With an id, it takes that rule's place and keeps its members. */
export function saveRule(
  db: Database,
  { id, condition, subject }: Omit<StoredRule, 'id'> & { id?: number },
): void {
  db.run`INSERT INTO rules VALUES (${id}, ${condition}, ${JSON.stringify(subject)})
    ON CONFLICT DO UPDATE SET condition = excluded.condition, subject = excluded.subject`;
  raiseRevision(db);
}

export function deleteRule(db: Database, id: number): void {
  db.run`DELETE FROM rules WHERE id = ${id}`;
  raiseRevision(db);
}

export function membersOfRule(db: Database, id: number): number[] {
  return db.values`SELECT item_id FROM rule_members WHERE rule_id = ${id}`;
}

export function addRuleMembers(db: Database, id: number, itemIds: number[]): void {
  db.run`INSERT OR IGNORE INTO rule_members SELECT ${id}, value FROM json_each(${JSON.stringify(itemIds)})`;
}

/** It differs once a rule or its members do. */
export function stateOfRules(db: Database): unknown[] {
  return db.rows`SELECT *, (SELECT count(*) FROM rule_members WHERE rule_id = id) AS members
    FROM rules ORDER BY id`;
}
