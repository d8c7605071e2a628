import { sum } from 'd3-array';
import { labelOf } from '../../../tasks/training-labels';
import { guessAt } from '../../analysis/audit/audit-plan';
import { allowanceOf } from '../../analysis/audit/certificate';
import { keyOf } from '../../common/digest';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { seeded, shuffled } from '../../compute/random';
import type { Decisions } from '../../domain/batches/constraints';
import { moneyFor } from '../../domain/prices/pricing';
import {
  DEFAULT_MAX_CLASS_LOSS,
  DEFAULT_MAX_ERROR,
  riskAfter,
  type AuditQuote,
  type AuditRequest,
} from '../../domain/results/audit';
import { noteAbsences } from '../../sources/presence';
import { allAudits, populationOf, saveAudit } from '../../store/audits';
import { allBatches } from '../../store/batches';
import { type Database, inTransaction } from '../../store/database';
import { requireDraft, saveDraft } from '../../store/draft';
import { heldOutItems } from '../../store/held-out';
import { itemsWithIds, unlabeledItems } from '../../store/items';
import type { Project } from '../../store/project';
import { requirePoolSources } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import { checkImages } from '../draft/check-images';
import { planAuditBatch } from '../draft/plan';
import { withAbsolutePath, settingsOf } from '../draft/settings';
import { snapshotOf } from '../draft/staleness';
import { ClassBook } from '../labels/class-book';
import { modelRoutines } from '../results/model-routines';
import { withDraftLock } from '../send/departure';
import { sendableUnder } from '../send/gate';
import { classPromises, describePromises } from './class-promises';

/** Freezes what the model says of the pool, and makes a uniform sample of that the draft. */
export function draftAudit(project: Project, request: AuditRequest, job: Job): Promise<AuditQuote> {
  const { db, folder } = project;
  const {
    maxError = DEFAULT_MAX_ERROR,
    maxClassLoss = DEFAULT_MAX_CLASS_LOSS,
    budget,
    checks = 0,
    seed,
    where = lastConditions(db),
  } = request;
  const settings = settingsOf({ project: folder, strategy: 'random', seed, checks, where });
  const pricing = withAbsolutePath(request.pricing);
  return withDraftLock(project, job, async () => {
    requirePoolSources(db);
    noteAbsences(db);
    await refreshBursts(project, job);
    const { inputs, prices, decisions, isCurrent } = snapshotOf(db, pricing);
    const population = auditable(db, decisions, where);
    const wanted = budget === undefined ? undefined : budget - checks;
    if (wanted !== undefined && (wanted < 1 || wanted > population.size))
      throw new UserError(
        `Besides its checks, this audit can have from 1 to ${count(population.size, 'image')}. Change the budget, or leave it out.`,
      );
    const ids = [...population.keys()];
    const { covers, notes, ...terms } = termsFor(db, ids, maxError);
    const model = await job.run(modelRoutines(db).auditPlanning, {
      ...terms,
      project: folder,
      ids,
      maxClassLoss,
      size: wanted,
    });
    const { names, order, open, size, saves, classes } = model;

    // Other lots for another population, or weeding the first sample's bad images out would flatter the model.
    const sample = shuffled(
      population.keys(),
      seeded(settings.seed, 'audit', keyOf([...population.values()])),
    ).slice(0, size);
    const constraints = { ...decisions, test: [], checks: await checkImages(project, settings, job) };
    const plan = await planAuditBatch(project, { settings, pricing, constraints }, sample, job);
    const cost = pricing && moneyFor(pricing, plan.picks[plan.size - 1].units);
    const isByLot = model.rivals ? 0 : 1;
    const audit = { maxError, maxClassLoss, covers, saves, population: ids.length, open, isByLot } as const;
    const tallies = classes.map(({ labels, drawn, holdsBack, willHoldBack }, label) => ({
      name: names[label],
      labels,
      drawn: drawn.size,
      holdsBack: holdsBack + willHoldBack,
    }));
    const promises = classPromises(tallies, audit);
    const inherited =
      !request.where && where.length > 0
        ? [`Like the last batch, this audit is only of ${where.join(' and ')}.`]
        : [];
    const quote = {
      ...audit,
      images: plan.size,
      cost,
      classes: promises,
      notes: [
        ...notes,
        ...inherited,
        ...(model.notes.length > 0 ? model.notes : describePromises(promises, audit)),
      ],
    };
    if (request.dryRun) return quote;

    inTransaction(db, () => {
      if (!isCurrent())
        throw new UserError('Labels or decisions were made meanwhile. Draft the audit again.');
      saveDraft(db, { ...plan, notes: [...quote.notes, ...plan.notes], inputs, prices, rankingKey: 'audit' });
      const book = new ClassBook(db);
      const stored = classes.map(({ labels, drawn, holdsBack }, label) => ({
        value: book.stored({ tags: [names[label]], objects: [] }, { isExact: true }),
        labels,
        drawn,
        holdsBack,
      }));
      const classIds = stored.flatMap(({ value }) => value.tags);
      const guesses = order.map((row, place) => {
        const { guess, rivals } = guessAt(model, place);
        const [id, whole] = [ids[row], model.labels?.[row]];
        const value = whole ? book.stored(whole, { isExact: true }) : labelOf(guess, classIds);
        return { id, hash: population.get(id) ?? '', value, rivals: maxClassLoss < 1 ? rivals : null };
      });
      saveAudit(db, { ...audit, ...terms, batch: requireDraft(db).id, classes: stored }, guesses);
    });
    return quote;
  });
}

/** The pool's different pictures that may be sent, as ids and hashes. Those that the owner keeps are meant for people, and the held out for no batch. */
function auditable(
  db: Database,
  { kept, excluded }: Decisions,
  where: string[] | undefined,
): Map<number, string> {
  const decided = new Set(itemsWithIds(db, [...kept, ...heldOutItems(db).keys()]).map(({ hash }) => hash));
  const [barred, maySend] = [new Set(excluded), sendableUnder(db, where)];
  const pictures = unlabeledItems(db)
    .filter(({ id }) => !barred.has(id) && maySend(id))
    .filter(({ hash }, place, byHash) => !decided.has(hash) && hash !== byHash[place - 1]?.hash);
  if (pictures.length === 0)
    throw new UserError(
      'Every image in the pool is labeled, pending, kept, excluded or may not be sent, so there is nothing to audit.',
    );
  return new Map(pictures.map(({ id, hash }) => [id, hash]));
}

/** They may be about what can leave the building, so an audit has them unless it is given its own. */
function lastConditions(db: Database): string[] {
  return allBatches(db).find(({ state }) => state !== 'draft')?.settings.where ?? [];
}

/** The error is a share of all that the audits cover, so what the earlier ones may have got wrong is spent. */
function termsFor(
  db: Database,
  ids: number[],
  maxError: number,
): { covers: number; allowance: number; risk: number; notes: string[] } {
  const tried = allAudits(db).filter(({ isDraft }) => !isDraft);
  const earlier = tried.filter(({ prefix }) => prefix > 0);
  const covers = new Set(ids.concat(earlier.flatMap(({ batch }) => populationOf(db, batch)))).size;
  const [whole, spent] = [allowanceOf(maxError, covers), sum(earlier, ({ mostWrong }) => mostWrong)];
  const note = `This error allows ${count(whole, 'wrong label')} in all, and the model's labels so far may have ${spent.toLocaleString('en')}.`;
  // With more than half, an audit of no images at all would pass.
  return {
    covers,
    allowance: Math.max(0, Math.min(whole - spent, (ids.length - 1) >> 1)),
    risk: riskAfter(tried.length),
    notes: [
      ...(spent > 0 ? [note] : []),
      ...(tried.length > 0
        ? [
            'The confidence is for all audits together, the failed ones too, so this one has to be larger than the last.',
          ]
        : []),
    ],
  };
}
