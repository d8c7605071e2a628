// What `select` says of the draft that it has saved.
import {
  describeShare,
  isUntilSpent,
  type AuditRequest,
  type Draft,
  type SelectRequest,
} from '../api/contract';
import type { Spelled } from '../api/labelpick';
import { count, describeCostRange, percent } from '../common/messages/words';
import { print, warn, type Lines } from './output';
import { describeClassPromises } from './results-reports';
import { api } from './session';

interface SelectOutput {
  out?: string;
  json?: boolean;
}

export async function selectAndReport(request: SelectRequest, output: SelectOutput): Promise<void> {
  const draft = await api.select(request);
  const { id, budget, money, cost, costRange, pricing, suggestedTestSample } = draft;

  const costs = costRange
    ? `should cost ${describeCostRange(costRange)}`
    : `costs ${pricing?.kind === 'hourly' ? 'an estimated ' : ''}${cost}`;
  await reportDraft(request.project, draft, output, [
    `Batch ${id}: ${describeShare(budget, draft)}, by ${draft.settings.strategy}.`,
    cost && `It ${costs}${money ? `, of ${money}` : ''}.`,
    isUntilSpent(pricing) &&
      'That is more images than the money pays for. Export it as a folder, whose page stops when the money is spent.',
    suggestedTestSample !== null &&
      `To learn what it buys, set a test sample aside: add --test-sample ${suggestedTestSample}.`,
  ]);
}

export async function auditAndReport(request: AuditRequest, output: SelectOutput): Promise<void> {
  const { images, cost, maxError, maxClassLoss, covers, saves, classes } = await api.draftAudit(request);
  const draft = (await api.draft({ project: request.project })) as Spelled<Draft>;
  const audit = { maxError, maxClassLoss, covers, saves, classes };
  await reportDraft(request.project, { ...draft, audit }, output, [
    `Batch ${draft.id}: an audit of ${count(images, 'image')}, drawn at random.`,
    cost ? `It costs ${cost}.` : 'With --price, it would say what that costs.',
    `It should save about ${count(saves, 'label')}, with at most ${percent(maxError)} of ${count(covers, 'image')} wrong.`,
    describeClassPromises(classes),
  ]);
}

async function reportDraft(
  project: string,
  draft: Spelled<Draft>,
  { out, json }: SelectOutput,
  description: Lines,
): Promise<void> {
  const file = out === undefined ? null : (await api.saveRanking({ project, out })).file;
  const { budget: images, withheld, settings, pricing, money, cost, costRange, notes, warnings } = draft;
  const picks = draft.picks.slice(0, images);
  warn(notes, warnings);
  const result = {
    batch: draft.id,
    images,
    pool: draft.poolSize,
    withheld,
    ...settings,
    pricing,
    money,
    cost,
    costRange,
    seconds: picks.at(-1)?.totalSeconds ?? null,
    audit: draft.audit,
    suggestedTestSample: draft.suggestedTestSample,
    notes,
    warnings,
    file,
    picks: picks.map(({ rank, name: path, role, gain, totalCost, region }) => ({
      rank,
      path,
      role,
      gain,
      totalCost,
      region,
    })),
  };
  const end = file
    ? `Written to ${file}`
    : 'Saved as a draft. "labelpick export" packs it, and --out lists it.';
  print(result, json, description, end);
}
