// What the commands of the results say.
import {
  describeEnough,
  figureBy,
  MEASURE_NAMES,
  type AccuracyForecast,
  type ClassPromise,
  type Measure,
  type Milestone,
  type ReportedEvaluation,
  type ReportedSummary,
} from '../api/contract';
import { count, percent, percentWithRange } from '../common/messages/words';
import { listed } from './output';

const MISTAKES_LISTED = 5;

export function describeSummary({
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

export function describeEvaluation(evaluation: ReportedEvaluation): string[] {
  const { labels, meaning, measure, majority, weakest, classes, confusion, milestones, report } = evaluation;
  const share = (value: number | null): string => (value === null ? 'unknown' : percent(value));
  const mistakes = confusion
    .filter(({ label, predicted }) => label !== predicted)
    .sort((a, b) => b.ids.length - a.ids.length);
  const [plain, balanced] = [
    percentWithRange(evaluation),
    percentWithRange(figureBy('balanced', evaluation)),
  ];
  const from = `from ${count(labels, 'label')}`;
  return [
    ...(measure === 'balanced'
      ? [
          `Accuracy    ${balanced} with classes equal, ${from}`,
          `Baseline    ${percent(majority.balanced)} by always guessing ${majority.name}`,
          `Of all      ${plain} of images are right, and ${percent(majority.accuracy)} by always guessing ${majority.name}`,
        ]
      : [`Accuracy    ${plain}, ${from}`, `Balanced    ${balanced} with classes equal`]),
    meaning,
    `Weakest     ${weakest.name}, of which it finds ${percentWithRange({ ...weakest, accuracy: weakest.recall })}`,
    ...listed(
      classes.map(
        ({ name, images, precision, recall, low, high }) =>
          `${name} (${images}): precision ${share(precision)}, recall ${percentWithRange({ accuracy: recall, low, high })}`,
      ),
    ),
    `Mistakes    ${mistakes.flatMap(({ ids }) => ids).length}`,
    ...listed(
      mistakes
        .slice(0, MISTAKES_LISTED)
        .map(({ label, predicted, ids }) => `${label} taken for ${predicted} (${ids.length})`),
    ),
    ...(milestones.some(({ batch }) => batch !== null)
      ? milestones.map((milestone) => describeMilestone(milestone, measure))
      : []),
    `Your own report is ${report}`,
  ];
}

function describeMilestone(milestone: Milestone, measure: Measure): string {
  const [{ batch, labels, spent, forecast, owed }, { accuracy }] = [milestone, figureBy(measure, milestone)];
  return [
    `${(batch === null ? 'At first' : `Batch ${batch}`).padEnd(11)} ${percent(accuracy)} from ${count(labels, 'label')}`,
    batch !== null && spent !== null && `, with ${spent} spent so far`,
    owed > 0 && `, and ${owed} still owed`,
    forecast && `. The forecast was ${percentWithRange(forecast)}`,
  ]
    .filter((part) => typeof part === 'string')
    .join('');
}

export function describeForecast({
  images,
  cost,
  measure,
  now,
  accuracy,
  low,
  high,
  enough,
  reason,
}: AccuracyForecast): string[] {
  if (!measure || now === null || accuracy === null || low === null || high === null) return [reason ?? ''];
  return [
    `After ${count(images, 'more label')}${cost ? `, for ${cost},` : ','} expect ${percent(low)} to ${percent(high)} ${MEASURE_NAMES[measure]} on the pool, and most likely ${percent(accuracy)}. Without them, expect about ${percent(now)}.`,
    describeEnough(enough),
  ];
}

/** Nothing without a promise for each class. */
export function describeClassPromises(classes: ClassPromise[]): string[] {
  if (classes.every(({ mostLoss }) => mostLoss === 1)) return [];
  return [
    'On average, the model labels at most this much of each class as another:',
    ...listed(
      classes
        .toSorted((a, b) => b.mostLoss - a.mostLoss)
        .map(({ name, labels, mostLoss }) => `${name}: ${percent(mostLoss)}, with ${count(labels, 'label')}`),
    ),
  ];
}
