import { Command } from '@commander-js/extra-typings';
import {
  breakDown,
  describeEnough,
  findAttribute,
  ReportedSummary,
  TASK_TRAITS,
  TOO_FEW_TO_TRAIN,
  unpackAttribute,
  type AccuracyForecast,
  type Attribute,
  type Milestone,
  type ReportedEvaluation,
} from '../api/contract';
import type { Api } from '../api/labelpick';
import { UserError } from '../common/errors';
import { count, percent, percentWithRange } from '../common/words';
import {
  amountFor,
  dryRunOption,
  expectOption,
  jsonOption,
  moneyOption,
  PROJECT,
  wholeNumber,
} from './options';
import { describeChanges, describeEnd, describeOutcome, failIfOutdated } from './outcomes';
import { listed, print, warn } from './reports';
import { withSession } from './session';

const MISTAKES_LISTED = 5;

export const evaluateCommand = new Command('evaluate')
  .argument(...PROJECT)
  .description('say how good a model the labels give, and what each batch bought')
  .option('--by <column>', 'also give the accuracy for each value of this attribute')
  .addOption(jsonOption())
  .action((project, { json, by }) =>
    withSession(async ({ api, watch }) => {
      if (!TASK_TRAITS[(await api.status({ project })).task].isSingle) {
        if (by !== undefined)
          throw new UserError(
            '--by breaks down an accuracy, which tags and boxes do not have. Leave it out.',
          );
        const summary = (await watch((call) => api.summarise({ project }, call))) as ReportedSummary;
        return print({ accuracy: null, low: null, high: null, ...summary }, json, describeSummary);
      }
      const attribute = by === undefined ? undefined : await attributeNamed(api, project, by);
      const evaluation = await watch((call) => api.evaluate({ project }, call));
      if (!evaluation) throw new UserError(TOO_FEW_TO_TRAIN);
      const confusion = evaluation.confusion.map(async ({ ids, ...cell }) => ({
        ...cell,
        images: ids.length,
        paths: (await api.images({ project, ids })).map(({ name }) => name),
      }));
      const breakdown =
        attribute &&
        breakDown(evaluation, attribute).map(({ ids, ...part }) => ({ ...part, images: ids.length }));
      print({ ...evaluation, confusion: await Promise.all(confusion), breakdown }, json, () => [
        ...describeEvaluation(evaluation),
        ...(breakdown
          ? [
              `By ${attribute.name}`,
              ...listed(breakdown.map((part) => `${part.value} (${part.images}): ${percentWithRange(part)}`)),
            ]
          : []),
      ]);
      warn(evaluation.warnings);
    }),
  );

async function attributeNamed(api: Api, project: string, name: string): Promise<Attribute> {
  const found = findAttribute(
    await Promise.all((await api.attributes({ project })).map(unpackAttribute)),
    name,
  );
  if ('problem' in found) throw new UserError(found.problem);
  return found;
}

function describeSummary({
  labels,
  meanAveragePrecision,
  meaning,
  classes,
  report,
}: ReportedSummary): string[] {
  const lines = classes.map(({ name, images, boxes, coverage, averagePrecision }) =>
    [
      `${name}: ${boxes === null ? '' : `${count(boxes, 'box', 'boxes')} in `}${count(images, 'image')}`,
      ...(coverage === null ? [] : [`coverage of the pool ${percent(coverage)}`]),
      ...(averagePrecision === null ? [] : [`average precision ${percent(averagePrecision)}`]),
    ].join(', '),
  );
  return [
    `Labeled     ${count(labels, 'image')}`,
    ...listed(lines),
    ...(meanAveragePrecision === null
      ? []
      : [`Score       ${percent(meanAveragePrecision)} mean average precision`]),
    meaning,
    `Your own report is ${report}`,
  ];
}

function describeEvaluation(evaluation: ReportedEvaluation): string[] {
  const { labels, meaning, balancedAccuracy, classes, confusion, milestones, report } = evaluation;
  const share = (value: number | null): string => (value === null ? 'unknown' : percent(value));
  const mistakes = confusion
    .filter(({ label, predicted }) => label !== predicted)
    .sort((a, b) => b.ids.length - a.ids.length);
  return [
    `Accuracy    ${percentWithRange(evaluation)}, from ${count(labels, 'label')}`,
    meaning,
    `By class    ${percent(balancedAccuracy)} with every class counting equally`,
    ...listed(
      classes.map(
        ({ name, images, precision, recall }) =>
          `${name} (${images}): precision ${share(precision)}, recall ${share(recall)}`,
      ),
    ),
    `Mistakes    ${mistakes.flatMap(({ ids }) => ids).length}`,
    ...listed(
      mistakes
        .slice(0, MISTAKES_LISTED)
        .map(({ label, predicted, ids }) => `${label} taken for ${predicted} (${ids.length})`),
    ),
    ...(milestones.some(({ batch }) => batch !== null) ? milestones.map(describeMilestone) : []),
    `Your own report is ${report}`,
  ];
}

function describeMilestone({ batch, labels, spent, forecast, owed, accuracy }: Milestone): string {
  return [
    `${(batch === null ? 'At first' : `Batch ${batch}`).padEnd(11)} ${percent(accuracy)} from ${count(labels, 'label')}`,
    batch !== null && spent !== null && `, with ${spent} spent so far`,
    owed > 0 && `, and ${owed} still owed`,
    forecast && `. The forecast was ${percentWithRange(forecast)}`,
  ]
    .filter((part) => typeof part === 'string')
    .join('');
}

export const forecastCommand = new Command('forecast')
  .argument(...PROJECT)
  .description('say what accuracy to expect after another order')
  .option('--budget <n>', 'how many more images to have labeled', wholeNumber)
  .addOption(moneyOption())
  .option(
    '--price <amount>',
    'what an image costs (default: as in the latest batch with prices)',
    amountFor('--price'),
  )
  .option('--strategy <name>', 'what will choose them; random is expected to gain less')
  .addOption(jsonOption())
  .action((project, { json, ...request }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.forecast({ project, ...request }, call)), json, describeForecast),
    ),
  );

function describeForecast({
  images,
  cost,
  now,
  accuracy,
  low,
  high,
  enough,
  reason,
}: AccuracyForecast): string[] {
  if (now === null || accuracy === null || low === null || high === null) return [reason ?? ''];
  return [
    `After ${count(images, 'more label')}${cost ? `, for ${cost},` : ','} expect ${percent(low)} to ${percent(high)} accuracy on the pool, and most likely ${percent(accuracy)}. Without them, expect about ${percent(now)}.`,
    describeEnough(enough),
  ];
}

export const autolabelCommand = new Command('autolabel')
  .argument(...PROJECT)
  .description('let the model label the images that the latest audit can certify')
  .option('--undo', 'take back every label of a model instead')
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, { json, undo, ...approval }) =>
    withSession(async ({ api, watch }) => {
      const request = { project, ...approval };
      if (undo) {
        const outcome = await watch((call) => api.withdrawModelLabels(request, call));
        print(outcome, json, () => describeOutcome(outcome, approval, 'undo'));
        return failIfOutdated(outcome);
      }
      const result = await watch((call) => api.autolabel(request, call));
      const { labeled, changed, left, promise, warnings } = result;
      print(result, json, () => [
        `Labeled     ${count(labeled, 'image')}, by the model`,
        ...(changed.length > 0 ? describeChanges(result) : []),
        `Left        ${count(left, 'image')} in the pool`,
        promise,
        labeled + changed.length > 0 || result.outdated
          ? describeEnd(result, approval, 'undo')
          : 'No label has changed.',
      ]);
      warn(warnings);
      failIfOutdated(result);
    }),
  );
