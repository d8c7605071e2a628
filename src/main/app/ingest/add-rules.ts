import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { isBurst, isPlace } from '../../domain/attributes/attribute';
import { isSameCondition, readCondition } from '../../domain/attributes/condition';
import { CLEARANCES } from '../../domain/attributes/rule';
import { joined, type Message } from '../../domain/values/message';
import { clearancesOf } from '../../sources/attributes/clearances';
import { attributesOf } from '../../sources/attributes/item-attributes';
import { inPlace } from '../../sources/attributes/place-rules';
import { inTransaction, tentatively, type Database } from '../../store/database';
import { itemNamer, itemWithHash } from '../../store/items';
import { tableFiles } from '../../store/metadata';
import { shownHashes } from '../../store/picks';
import {
  addRuleMembers,
  allRules,
  deleteRule,
  saveRule,
  type StoredRule,
  type Subject,
} from '../../store/rules';
import type { Job } from '../../worker/routine';
import { rulesOf } from '../send/withheld';
import type { AddRequest } from './contract';

type RuleChanges = Pick<AddRequest, 'neverSend' | 'maySend' | 'dryRun'>;

/**
 * A rule can be checked only after the scan that it comes with. It holds from the start, so that a scan which fails or
 * is stopped does not leave the pool without it.
 */
export function holdRules(db: Database, { neverSend = [], dryRun }: RuleChanges): void {
  for (const condition of dryRun ? [] : neverSend)
    if (!findRule(db, condition))
      inTransaction(db, () => saveRule(db, { condition: condition.trim(), subject: null }));
}

/** All of them or none. A rule that is both lifted and given starts afresh. */
export function changeRules(
  db: Database,
  { neverSend = [], maySend = [], dryRun }: RuleChanges,
  job: Job,
): void {
  if (neverSend.length + maySend.length + allRules(db).length === 0) return;
  function change(): string[] {
    for (const { id } of maySend.map((text) => requireRule(db, text))) deleteRule(db, id);
    for (const text of neverSend) {
      const earlier = findRule(db, text);
      const subject = subjectOf(db, text, { isLasting: Boolean(earlier?.subject) });
      if ('problem' in subject) throw new UserError(joined('No rule was changed.', subject.problem));
      saveRule(db, { id: earlier?.id, condition: text.trim(), subject });
    }
    for (const rule of allRules(db).filter(({ subject }) => !subject)) {
      const subject = subjectOf(db, rule.condition);
      if (!('problem' in subject)) saveRule(db, { ...rule, subject });
    }
    const isDry = dryRun && neverSend.length + maySend.length > 0;
    return [...(isDry ? describeDryRun(db) : []), ...describeAlreadySent(db, neverSend)];
  }
  try {
    for (const notice of tentatively(db, change, () => !dryRun)) job.notify(notice);
  } catch (error) {
    // A rule with a slip in it would keep every image home.
    for (const rule of neverSend.map((text) => findRule(db, text)))
      if (rule && !rule.subject && !dryRun) inTransaction(db, () => deleteRule(db, rule.id));
    throw error;
  }
}

/** Only a scan can give an item another place, so this comes before each. */
export function rememberMembers(db: Database): void {
  for (const { id, condition, subject } of allRules(db))
    if (subject?.origin === 'place') addRuleMembers(db, id, inPlace(db, condition, subject.name));
}

function findRule(db: Database, text: string): StoredRule | undefined {
  return allRules(db).find(({ condition }) => isSameCondition(condition, text));
}

function requireRule(db: Database, text: string): StoredRule {
  const rule = findRule(db, text);
  if (rule) return rule;
  const conditions = allRules(db).map(({ condition }) => `"${condition}"`);
  throw new UserError(
    `"${text}" is not a rule of this project, so it cannot be lifted. ${conditions.length > 0 ? `Give one as it stands: ${conditions.join(', ')}.` : 'It has none.'}`,
  );
}

/** A value that no image has is a problem, since a rule with a slip in it would keep nothing home. */
function subjectOf(
  db: Database,
  text: string,
  reading?: { isLasting: boolean },
): Subject | { problem: Message } {
  const condition = readCondition(text, attributesOf(db), reading);
  if ('problem' in condition) return condition;
  const { name, kind } = condition.attribute;
  if (tableFiles(db, name).length > 0) return { name, kind, origin: 'table' };
  if (isBurst(condition.attribute))
    return {
      problem: 'Bursts are found anew at each scan, so a rule cannot name one. Exclude its images instead.',
    };
  return { name, kind, origin: isPlace(condition.attribute) ? 'place' : 'capture' };
}

function describeDryRun(db: Database): string[] {
  const rules = rulesOf(db).map(
    ({ condition, images }) => `${condition} would keep ${count(images, 'image')} home.`,
  );
  return [['A dry run changes no rule.', ...(rules.length > 0 ? rules : ['None would be left.'])].join(' ')];
}

function describeAlreadySent(db: Database, conditions: string[]): string[] {
  if (conditions.length === 0) return [];
  const byRule = (clearancesOf(db)?.byRule ?? []).filter(({ rule }) =>
    conditions.some((text) => isSameCondition(text, rule.condition)),
  );
  const sent = [...shownHashes(db)]
    .flatMap((hash) => itemWithHash(db, hash) ?? [])
    .filter(({ id }) => byRule.some(({ clearances }) => clearances[id] === CLEARANCES.forbidden));
  if (sent.length === 0) return [];
  return [
    `Earlier packages have ${count(sent.length, 'image')} that must now stay home: ${someOf(sent.map(itemNamer(db)))}. No later export will, but labelpick cannot take a package back.`,
  ];
}
