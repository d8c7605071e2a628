import { isDeepStrictEqual } from 'node:util';
import { sum } from 'd3-array';
import { allowanceOf } from '../../analysis/results/certificate';
import { keyOf } from '../../common/digest';
import { UserError } from '../../common/errors';
import { count } from '../../common/words';
import { seeded, shuffled } from '../../compute/random';
import { DEFAULT_MAX_ERROR, type AuditQuote, type AuditRequest } from '../../domain/audit';
import type { Decisions } from '../../domain/constraints';
import { moneyFor } from '../../domain/pricing';
import { noteAbsences } from '../../sources/presence';
import { allAudits, populationOf, saveAudit } from '../../store/audits';
import { type Database, inTransaction } from '../../store/database';
import { currentDecisions } from '../../store/decisions';
import { requireDraft, saveDraft } from '../../store/draft';
import { heldOutItems } from '../../store/held-out';
import { countPool, itemsWithIds, unlabeledItems } from '../../store/items';
import { withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import { requirePoolSources } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { checkImages } from '../draft/check-images';
import { planFixed } from '../draft/plan';
import { located, settingsOf } from '../draft/settings';
import { currentInputs, pricesFingerprint } from '../draft/staleness';
import { ClassBook } from '../labels/class-book';
import { auditPlanning } from './routines';

/** Freezes what the model says of the pool, and makes a uniform sample of that the draft. */
export function draftAudit(project: Project, request: AuditRequest, job: Job): Promise<AuditQuote> {
  const { db, folder } = project;
  const { maxError = DEFAULT_MAX_ERROR, budget, checks = 0, seed } = request;
  const settings = settingsOf({ project: folder, strategy: 'random', seed, checks });
  const pricing = located(request.pricing);
  return withJobLock(folder, job, async () => {
    requirePoolSources(db);
    noteAbsences(db);
    const [inputs, prices, decisions] = [currentInputs(db), pricesFingerprint(pricing), currentDecisions(db)];
    const population = auditable(db, decisions);
    const wanted = budget === undefined ? undefined : budget - checks;
    if (wanted !== undefined && (wanted < 1 || wanted > population.size))
      throw new UserError(
        `Besides its checks, this audit can have from 1 to ${count(population.size, 'image')}. Change the budget, or leave it out.`,
      );
    const { covers, allowance, notes } = termsFor(db, [...population.keys()], maxError);
    const { names, ids, classes, size, saves } = await job.run(auditPlanning, {
      project: folder,
      ids: [...population.keys()],
      allowance,
      size: wanted,
    });

    // Other lots for another population, or weeding the first sample's bad images out would flatter the model.
    const sample = shuffled(
      population.keys(),
      seeded(settings.seed, 'audit', keyOf([...population.values()])),
    ).slice(0, size);
    const constraints = { ...decisions, test: [], checks: await checkImages(project, settings, job) };
    const plan = await planFixed(
      project,
      { settings, pricing, constraints: { ...constraints, kept: sample } },
      job,
    );
    const cost = pricing && moneyFor(pricing, plan.picks[plan.size - 1].units);
    const audit = { maxError, covers, saves };
    if (request.dryRun) return { ...audit, images: plan.size, cost };

    inTransaction(db, () => {
      if (inputs !== currentInputs(db) || !isDeepStrictEqual(decisions, currentDecisions(db)))
        throw new UserError('Labels or decisions were made meanwhile. Draft the audit again.');
      const picks = plan.picks.map((pick) =>
        pick.role === 'train' ? { ...pick, role: 'audit' as const } : pick,
      );
      saveDraft(db, {
        ...plan,
        notes: [...notes, ...plan.notes],
        constraints,
        ranking: { ...plan.ranking, rankedWith: constraints },
        picks,
        inputs,
        prices,
        rankingKey: 'audit',
        poolSize: countPool(db),
      });
      const book = new ClassBook(db);
      const values = names.map((name) => book.stored(name, { isExact: true }));
      saveAudit(
        db,
        { ...audit, batch: requireDraft(db).id, population: ids.length, allowance },
        ids.map((id, place) => ({ id, hash: population.get(id) ?? '', value: values[classes[place]] })),
      );
    });
    return { ...audit, images: plan.size, cost };
  });
}

/** The pool's different pictures, as ids and hashes. Those that the owner keeps are meant for people, and the held out for no batch. */
function auditable(db: Database, { kept, excluded }: Decisions): Map<number, string> {
  const decided = new Set(itemsWithIds(db, [...kept, ...heldOutItems(db).keys()]).map(({ hash }) => hash));
  const barred = new Set(excluded);
  const pictures = unlabeledItems(db)
    .filter(({ id }) => !barred.has(id))
    .filter(({ hash }, place, byHash) => !decided.has(hash) && hash !== byHash[place - 1]?.hash);
  if (pictures.length === 0)
    throw new UserError(
      'Every image in the pool is labeled, pending, kept or excluded, so there is nothing to audit.',
    );
  return new Map(pictures.map(({ id, hash }) => [id, hash]));
}

/** The error is a share of all that the audits cover, so what the earlier ones may have got wrong is spent. */
function termsFor(
  db: Database,
  ids: number[],
  maxError: number,
): { covers: number; allowance: number; notes: string[] } {
  const earlier = allAudits(db).filter(({ head }) => head > 0);
  const covers = new Set(ids.concat(earlier.flatMap(({ batch }) => populationOf(db, batch)))).size;
  const [whole, spent] = [allowanceOf(maxError, covers), sum(earlier, ({ mostWrong }) => mostWrong)];
  const note = `This error allows ${count(whole, 'wrong label')} in all, and the model's labels so far may have ${spent.toLocaleString('en')}.`;
  // With more than half, an audit of no images at all would pass.
  return {
    covers,
    allowance: Math.max(0, Math.min(whole - spent, (ids.length - 1) >> 1)),
    notes: spent > 0 ? [note] : [],
  };
}
