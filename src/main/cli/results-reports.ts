// What the commands of the results say.
import {
  classColumnsOf,
  describeEnough,
  describeMistake,
  figureBy,
  mistakesOf,
  nameOfMeasure,
  type AccuracyForecast,
  type ClassPromise,
  type Measure,
  type Milestone,
  type ModelScore,
  type ReportedEvaluation,
  type Scored,
} from '../api/contract';
import { count, describeFigure, percent, percentWithRange } from '../common/messages/words';
import { listed, type Lines } from './output';

const MISTAKES_LISTED = 5;

/** `worst` has a line for each of the images on which a model of objects does worst. */
export function describeEvaluation(evaluation: ReportedEvaluation, worst?: string[]): Lines {
  const { labels, meanAveragePrecision, meaning, classes, report } = evaluation;
  const [score, columns] = ['confusion' in evaluation && evaluation, classColumnsOf(classes).slice(1)];
  const lines = classes.map((one) => {
    const figures = columns.map(
      (column) => `${column.title.toLowerCase()} ${describeFigure(one, column) ?? 'unknown'}`,
    );
    return `${one.name} (${one.images}): ${figures.join(', ')}`;
  });
  return [
    score && describeAccuracy(score),
    'worst' in evaluation &&
      `${evaluation.metric.padEnd(11)} ${percentWithRange(evaluation)}, from ${count(labels, 'label')}`,
    evaluation.accuracy === null && `Labeled     ${count(labels, 'image')}`,
    meanAveragePrecision !== null && `Score       ${percent(meanAveragePrecision)} mean average precision`,
    meaning,
    score &&
      `Weakest     ${score.weakest.name}, of which it finds ${percentWithRange({ ...score.weakest, accuracy: score.weakest.recall })}`,
    listed(lines),
    score && describeMistakes(score),
    worst && ['Worst       by how far the model agrees with the label', listed(worst)],
    evaluation.accuracy !== null && describeBatches(evaluation),
    `Your own report is ${report}`,
  ];
}

function describeAccuracy(score: ModelScore): Lines {
  const { labels, unit, measure, majority } = score;
  const [plain, balanced] = [percentWithRange(score), percentWithRange(figureBy('balanced', score))];
  const from = `from ${count(labels, 'label')}`;
  return measure === 'balanced'
    ? [
        `Accuracy    ${balanced} with classes equal, ${from}`,
        `Baseline    ${percent(majority.balanced)} by always guessing ${majority.name}`,
        `Of all      ${plain} of ${unit} are right, and ${percent(majority.accuracy)} by always guessing ${majority.name}`,
      ]
    : [`Accuracy    ${plain}, ${from}`, `Balanced    ${balanced} with classes equal`];
}

function describeMistakes(score: ModelScore): Lines {
  const mistakes = mistakesOf(score);
  return [
    `Mistakes    ${mistakes.flatMap(({ ids }) => ids).length}`,
    listed(mistakes.slice(0, MISTAKES_LISTED).map((cell) => `${describeMistake(cell)} (${cell.ids.length})`)),
  ];
}

function describeBatches({ milestones, measure }: Scored): Lines {
  return (
    milestones.some(({ batch }) => batch !== null) && milestones.map((one) => describeMilestone(one, measure))
  );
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

export function describeForecast(forecast: AccuracyForecast): string[] {
  const { images, cost, metric, measure, now, accuracy, low, high, enough, reason } = forecast;
  if (!measure || now === null || accuracy === null || low === null || high === null) return [reason ?? ''];
  return [
    `After ${count(images, 'more label')}${cost ? `, for ${cost},` : ','} expect ${percent(low)} to ${percent(high)} ${nameOfMeasure({ metric, measure })} on the pool, and most likely ${percent(accuracy)}. Without them, expect about ${percent(now)}.`,
    describeEnough(enough),
  ];
}

/** Nothing without a promise for each class. */
export function describeClassPromises(classes: ClassPromise[]): string[] {
  if (classes.every(({ mostLoss }) => mostLoss === 1)) return [];
  return [
    "On average, the model's labels miss at most this much of each class:",
    ...listed(
      classes
        .toSorted((a, b) => b.mostLoss - a.mostLoss)
        .map(({ name, labels, mostLoss }) => `${name}: ${percent(mostLoss)}, with ${count(labels, 'label')}`),
    ),
  ];
}
