/* What the lasting rules say of each item. Whatever leaves a rule in doubt keeps the item home. */

import { max } from 'd3-array';
import { remembered } from '../../common/control/once';
import { digest, keyOf } from '../../common/digest';
import { someOf } from '../../common/messages/words';
import { findAttribute, valueFor } from '../../domain/attributes/attribute';
import { readCondition, type Condition } from '../../domain/attributes/condition';
import { CLEARANCES } from '../../domain/attributes/rule';
import type { Message } from '../../domain/values/message';
import type { Database } from '../../store/database';
import { stateOfMetadata } from '../../store/metadata';
import { allRules, membersOfRule, stateOfRules, type StoredRule, type Subject } from '../../store/rules';
import { currentRevision } from '../../store/settings';
import { stateOfSources } from '../../store/sources';
import { attributesOf } from './item-attributes';
import { inPlaceElsewhere, placeCondition } from './place-rules';
import { poolFiles, type PoolFiles } from './pool-files';
import { tableColumn, tablesThatAre } from './table-column';

export interface RuleClearances {
  rule: StoredRule;
  /** By item id, one of `CLEARANCES`. */
  clearances: Uint8Array;
  /** Why it cannot be judged for some items, and the cure. */
  doubt: Message;
}

export interface ProjectClearances {
  byRule: RuleClearances[];
  /** Of all rules together. */
  clearances: Uint8Array;
  fingerprint: string;
}

/** Of one file, before its copies are heard. `isSilent` if the column has nothing for it. */
interface FileJudge {
  clearanceOf: (id: number) => number;
  isSilent: (id: number) => boolean;
  doubt: Message;
}

const { cleared, unjudged, forbidden } = CLEARANCES;
/** What a failed look-up, R or a person who does not know leaves in a cell. */
const NOT_KNOWN = /^(\?+|-+|na|n\/a|nan|null|#(n\/a|ref!|value!|name\?))$/i;

/** Undefined if the project has no rules. */
export function clearancesOf(db: Database): ProjectClearances | undefined {
  return allRules(db).length > 0 ? judgeAll(db) : undefined;
}

function stateOf(db: Database): string {
  // Every label raises the revision, so it is asked only where nothing else tells of a change.
  const revision = allRules(db).some(({ subject }) => subject?.origin === 'capture') && currentRevision(db);
  const tables = [stateOfMetadata(db), tablesThatAre('changed', db), tablesThatAre('gone', db)];
  return keyOf(poolFiles(db).span, stateOfRules(db), stateOfSources(db), tables, revision);
}

const judgeAll = remembered(stateOf, (db): ProjectClearances => {
  const files = poolFiles(db);
  const byRule = allRules(db).map((rule): RuleClearances => {
    const judge = judgeOf(db, rule, files);
    return { rule, clearances: onPictures(judge, files), doubt: judge.doubt };
  });
  const clearances = byRule
    .map((own) => own.clearances)
    .reduce((all, own) => all.map((clearance, id) => Math.max(clearance, own[id])));
  return { byRule, clearances, fingerprint: digest(clearances) };
});

function judgeOf(db: Database, rule: StoredRule, files: PoolFiles): FileJudge {
  const { condition, subject } = rule;
  if (!subject)
    return inDoubt({
      text: 'It came with a scan that did not finish. Finish that, with its table if it has one.',
      remedy: 'addMetadata',
    });
  return subject.origin === 'place' ? byPlace(db, rule, subject, files) : byValue(db, condition, subject);
}

/** Identical files share the strictest clearance. */
function onPictures(
  { clearanceOf, isSilent }: FileJudge,
  { span, isInPool, identical }: PoolFiles,
): Uint8Array {
  const clearances = new Uint8Array(span).map((_, id) => clearanceOf(id));
  for (const files of identical) {
    // People copy their labeled images out of the pool, where neither tables nor folders describe them.
    const heard = files.filter((id) => isInPool[id] || !isSilent(id));
    const shared = max(heard.length > 0 ? heard : files, (id) => clearances[id]) ?? unjudged;
    for (const id of files) clearances[id] = shared;
  }
  return clearances;
}

function inDoubt(doubt: Message): FileJudge {
  return { clearanceOf: () => unjudged, isSilent: () => false, doubt };
}

function byValue(db: Database, text: string, { name: column, kind, origin }: Subject): FileJudge {
  const [changed, gone] = [tablesThatAre('changed', db, column), tablesThatAre('gone', db, column)];
  if (changed.length > 0)
    return inDoubt({
      text: `${someOf(changed)} has changed since it was read. Read it again.`,
      remedy: 'scanAgain',
    });
  const given = tableColumn(db, column);
  const attribute = origin === 'table' ? given?.attribute : findAttribute(attributesOf(db), column);
  if (!attribute || 'problem' in attribute)
    return inDoubt({ text: `No table has the column ${column}. Add one that does.`, remedy: 'addMetadata' });
  const condition = readCondition(text, [attribute], { isLasting: true });
  if (attribute.kind !== kind || 'problem' in condition)
    return inDoubt(
      `${column} had ${KINDS[kind]} when the rule was given, and has ${KINDS[attribute.kind]} now. Mend the table, or give the rule again.`,
    );

  const isSilent = (id: number): boolean => Number.isNaN(valueFor(attribute, id));
  // A later table's values win elsewhere, but must not hide that an earlier one has since withdrawn an image.
  const objections = (given?.earlier ?? []).map((own) => {
    const read = readCondition(text, [own], { isLasting: true });
    return (id: number) => !Number.isNaN(valueFor(own, id)) && ('problem' in read || read.passes(id));
  });
  const isUnknown = unknownTexts(condition);
  return {
    isSilent,
    clearanceOf(id) {
      if (given?.disputed[id] || given?.unconfirmed[id]) return unjudged;
      if (isSilent(id) || isUnknown[attribute.data[id]]) return unjudged;
      if (condition.passes(id)) return forbidden;
      return objections.some((objects) => objects(id)) ? unjudged : cleared;
    },
    doubt: {
      text: given?.unconfirmed.includes(1)
        ? `${someOf(gone)} cannot be found. Put it back, or add it from its new place.`
        : `They have no ${column}, or rows that disagree on it. Give each one value in a table.`,
      remedy: 'addMetadata',
    },
  };
}

const KINDS = { text: 'text', number: 'numbers', time: 'times' };

/** For each text of the column, whether it only says that the value is not known. One that the rule names is a value. */
function unknownTexts({ attribute, values }: Condition): boolean[] {
  const named = new Set(values.map((value) => value.toLowerCase()));
  return attribute.texts.map((text) => NOT_KNOWN.test(text) && !named.has(text.toLowerCase()));
}

function byPlace(
  db: Database,
  { id, condition }: StoredRule,
  { name }: Subject,
  { isInPool }: PoolFiles,
): FileJudge {
  const { passes, operator } = placeCondition(db, condition, name);
  const members = membersOfRule(db, id);
  const isMember = new Set([...members, ...(operator === '=' ? inPlaceElsewhere(db, condition, name) : [])]);
  // Its folder was renamed, or the pool has another root. New images of that folder could not be told from the rest.
  const hasMoved =
    operator === '=' &&
    members.some((member) => isInPool[member]) &&
    !isInPool.some((is, item) => is && passes(item));
  return {
    isSilent: (item) => !isInPool[item] && !isMember.has(item),
    clearanceOf: (item) => (isMember.has(item) || passes(item) ? forbidden : hasMoved ? unjudged : cleared),
    doubt: 'The images that it named have another place now. Give a rule for that place, and lift this one.',
  };
}
