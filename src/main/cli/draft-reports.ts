// What `select` says of the draft that it has saved.
import type { AuditRequest, Draft, SelectRequest } from '../api/contract';
import { count, describeCostRange, percent } from '../common/messages/words';
import { print, warn } from './reports';
import { describeClassPromises } from './results-reports';
import type { Session } from './session';

interface SelectOutput {
  out?: string;
  json?: boolean;
}

export async function selectAndReport(
  session: Session,
  request: SelectRequest,
  output: SelectOutput,
): Promise<void> {
  const draft = await session.watch((call) => session.api.select(request, call));
  const { id, budget, money, cost, pricing, poolSize, suggestedTestSample } = draft;
  const { checks, strategy } = draft.settings;
  const ofPool = `${(budget - checks).toLocaleString('en')} of ${count(poolSize, 'image')}`;
  await reportDraft(session, request.project, draft, output, [
    `Batch ${id}: ${ofPool}${checks > 0 ? ` and ${count(checks, 'check image')}` : ''}, by ${strategy}.`,
    ...(cost
      ? [
          draft.costRange
            ? `It should cost ${describeCostRange(draft.costRange)}${money ? `, of ${money}` : ''}.`
            : `It costs ${pricing?.kind === 'hourly' ? 'an estimated ' : ''}${cost}${money ? `, of ${money}` : ''}.`,
        ]
      : []),
    ...(suggestedTestSample
      ? [`To learn what it buys, set a test sample aside: add --test-sample ${suggestedTestSample}.`]
      : []),
  ]);
}

export async function auditAndReport(
  session: Session,
  request: AuditRequest,
  output: SelectOutput,
): Promise<void> {
  const { api, watch } = session;
  const { images, cost, maxError, maxClassLoss, covers, saves, classes } = await watch((call) =>
    api.draftAudit(request, call),
  );
  const draft = (await api.draft({ project: request.project })) as Draft;
  const audit = { maxError, maxClassLoss, covers, saves, classes };
  await reportDraft(session, request.project, { ...draft, audit }, output, [
    `Batch ${draft.id}: an audit of ${count(images, 'image')}, drawn at random.`,
    cost ? `It costs ${cost}.` : 'With --price, it would say what that costs.',
    `It should save about ${count(saves, 'label')}, with at most ${percent(maxError)} of ${count(covers, 'image')} wrong.`,
    ...describeClassPromises(classes),
  ]);
}

async function reportDraft(
  { api, watch }: Session,
  project: string,
  draft: Draft,
  { out, json }: SelectOutput,
  lines: string[],
): Promise<void> {
  const {
    id,
    budget,
    money,
    cost,
    pricing,
    poolSize,
    settings,
    notes,
    warnings,
    picks,
    audit,
    suggestedTestSample,
  } = draft;
  const file =
    out === undefined ? null : (await watch((call) => api.saveRanking({ project, out }, call))).file;
  warn([...notes, ...warnings]);
  print(
    {
      batch: id,
      images: budget,
      pool: poolSize,
      withheld: draft.withheld,
      ...settings,
      pricing,
      money,
      cost,
      costRange: draft.costRange,
      seconds: picks[budget - 1].totalSeconds ?? null,
      audit,
      suggestedTestSample,
      notes,
      warnings,
      file,
      picks: picks.slice(0, budget).map(({ rank, name: path, role, gain, totalCost, region }) => ({
        rank,
        path,
        role,
        gain,
        totalCost,
        region,
      })),
    },
    json,
    () => [
      ...lines,
      file ? `Written to ${file}` : 'Saved as a draft. "labelpick export" packs it, and --out lists it.',
    ],
  );
}
