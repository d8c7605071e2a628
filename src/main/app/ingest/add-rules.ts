import { UserError } from '../../common/errors';
import { count, someOf } from '../../common/words';
import { isPlace } from '../../domain/attribute';
import { isSameCondition, readCondition } from '../../domain/condition';
import type { AddRequest } from '../../domain/ingest';
import { VERDICTS } from '../../domain/rule';
import { attributesOf } from '../../sources/attributes/item-attributes';
import { filesInPlace, judgementOf } from '../../sources/attributes/verdicts';
import { inTransaction, tentatively, type Database } from '../../store/database';
import { itemNamer, itemWithHash } from '../../store/items';
import { tableFiles } from '../../store/metadata';
import { shownHashes } from '../../store/picks';
import { addRuleMembers, allRules, deleteRule, saveRule, type StoredRule } from '../../store/rules';
import type { Job } from '../../worker/routine';
import { rulesOf } from '../send/withheld';

type RuleChanges = Pick<AddRequest, 'neverSend' | 'maySend' | 'dryRun'>;

/** All of them or none. A rule that is both lifted and given starts afresh. */
export function changeRules(
  db: Database,
  { neverSend = [], maySend = [], dryRun }: RuleChanges,
  job: Job,
): void {
  if (neverSend.length + maySend.length === 0) return;
  const notices = tentatively(
    db,
    () => {
      for (const { id } of maySend.map((text) => requireRule(db, text))) deleteRule(db, id);
      for (const text of neverSend) saveRule(db, ruleFrom(db, text.trim()));
      rememberMembers(db);
      return [...(dryRun ? describeDryRun(db) : []), ...describeAlreadySent(db, neverSend)];
    },
    () => !dryRun,
  );
  for (const notice of notices) job.notify(notice);
}

/** Only a scan can give an item another place, so this comes before each. */
export function rememberMembers(db: Database): void {
  for (const rule of allRules(db).filter(({ origin }) => origin === 'place'))
    inTransaction(db, () => addRuleMembers(db, rule.id, filesInPlace(db, rule)));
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

/** A value that no image has is refused, since a rule with a slip in it would keep nothing home. */
function ruleFrom(db: Database, text: string): Parameters<typeof saveRule>[1] {
  const earlier = findRule(db, text);
  const condition = readCondition(text, attributesOf(db), { isLasting: earlier !== undefined });
  if ('problem' in condition) throw new UserError(`${condition.problem} No rule was changed.`);
  const { attribute } = condition;
  const isGiven = tableFiles(db, attribute.name).length > 0;
  return {
    id: earlier?.id ?? null,
    condition: text,
    column: attribute.name,
    kind: attribute.kind,
    origin: isGiven ? 'table' : isPlace(attribute) ? 'place' : 'capture',
  };
}

function describeDryRun(db: Database): string[] {
  const rules = rulesOf(db).map(
    ({ condition, images }) => `${condition} would keep ${count(images, 'image')} home.`,
  );
  return [['A dry run changes no rule.', ...(rules.length > 0 ? rules : ['None would be left.'])].join(' ')];
}

function describeAlreadySent(db: Database, conditions: string[]): string[] {
  const rulings = (judgementOf(db)?.rulings ?? []).filter(({ rule }) =>
    conditions.some((text) => isSameCondition(text, rule.condition)),
  );
  const sent = [...shownHashes(db)]
    .flatMap((hash) => itemWithHash(db, hash) ?? [])
    .filter(({ id }) => rulings.some(({ verdicts }) => verdicts[id] === VERDICTS.forbidden));
  if (sent.length === 0) return [];
  return [
    `Earlier packages have ${count(sent.length, 'image')} that must now stay home: ${someOf(sent.map(itemNamer(db)))}. No later export will, but labelpick cannot take a package back.`,
  ];
}
