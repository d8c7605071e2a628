import { extent, max, pairs } from 'd3-array';
import { count, describeFigure, percent, percentWithRange } from '../../common/messages/words';
import {
  classColumnsOf,
  describeMistake,
  figureBy,
  mistakesOf,
  TOO_FEW_TO_TRAIN,
  type Evaluation,
  type Milestone,
  type ModelScore,
  type ObjectScore,
  type Scored,
  weakestFirst,
} from '../../domain/results/evaluation';
import {
  asTitle,
  describeEnough,
  nameOfMeasure,
  TOO_FEW_TO_FORECAST,
  type Estimate,
} from '../../domain/results/forecast';
import { htmlPage, markup, table, type Markup } from './markup';

export interface ResultsReport {
  /** These are null with too few labels. */
  evaluation: Evaluation | null;
  forecasts: (Estimate & { images: number })[] | null;
  enough: number | null;
  /** Its history may leave batches out. */
  isBrief: boolean;
  images: Record<'byPeople' | 'byModel' | 'pending' | 'left', number>;
  promise: string | null;
  cautions: string[];
}

const ROWS_LISTED = 12;

export function resultsPage(title: string, results: ResultsReport): string {
  return htmlPage(title, resultsSections(results));
}

export function resultsSections(results: ResultsReport): Markup {
  const { evaluation, images, promise, cautions } = results;
  return markup`${evaluation ? evaluationSection(evaluation) : markup`<h2>Accuracy now</h2><p>${TOO_FEW_TO_TRAIN}</p>`}
${evaluation !== null && evaluation.accuracy !== null && modelSections(evaluation, results)}
<h2>Who has labeled what</h2>
${table(
  ['', 'Images'],
  [
    ['Labeled by people', images.byPeople],
    ['Labeled by a model', images.byModel],
    ['Out for labeling', images.pending],
    ['Left in the pool', images.left],
  ],
)}
${[promise ?? [], cautions].flat().map((text) => markup`<p>${text}</p>\n`)}`;
}

function evaluationSection(evaluation: Evaluation): Markup {
  const { meanAveragePrecision, meaning, classes, warnings } = evaluation;
  const [columns, score] = [classColumnsOf(classes), evaluation.accuracy !== null && evaluation];
  const listed = score ? weakestFirst(classes).slice(0, ROWS_LISTED) : classes;
  return markup`<h2>${score ? `${asTitle(score.metric)} now` : 'The labels so far'}</h2>
<p>${score && headlineOf(score)} ${meanAveragePrecision !== null && markup`The mean average precision is <b>${percent(meanAveragePrecision)}</b>. `}${meaning}</p>
${warnings.map((warning) => markup`<p>${warning}</p>\n`)}
${table(
  [score ? 'Class, the weakest first' : 'Class', ...columns.map(({ title }) => title)],
  listed.map((one) => [one.name, ...columns.map((column) => describeFigure(one, column) ?? '–')]),
)}`;
}

function headlineOf(score: ModelScore | ObjectScore): Markup {
  if ('worst' in score)
    return markup`From ${count(score.labels, 'label')}, the model's ${score.metric} is <b>${percentWithRange(score)}</b>.`;
  const { labels, unit, measure, majority } = score;
  const [plain, balanced] = [percentWithRange(score), percentWithRange(figureBy('balanced', score))];
  return measure === 'balanced'
    ? markup`From ${count(labels, 'label')}, the model's ${nameOfMeasure(score)} is <b>${balanced}</b>, where always guessing ${majority.name} gives ${percent(majority.balanced)}. The classes are uneven, so the figures here count them equally. Of all ${unit}, the model is right on ${plain}, and that guess on ${percent(majority.accuracy)}.`
    : markup`From ${count(labels, 'label')}, the model is right on <b>${plain}</b>, and on ${balanced} with classes equal.`;
}

function modelSections(score: ModelScore | ObjectScore, results: ResultsReport): Markup {
  const milestones = score.milestones.map((one) => ({ ...one, ...figureBy(score.measure, one) }));
  const mistakes = ('confusion' in score ? mistakesOf(score) : [])
    .slice(0, ROWS_LISTED)
    .map((cell) => [describeMistake(cell), cell.ids.length]);
  return markup`${mistakes.length > 0 && table(['Commonest mistakes', 'Images'], mistakes)}
${milestones.some(({ batch }) => batch !== null) && purchasesSection(milestones, score.metric, results)}
<h2>What more labels should buy</h2>
${forecastSection(score, results)}`;
}

function purchasesSection(milestones: Milestone[], metric: string, { isBrief }: ResultsReport): Markup {
  const rows = milestones.map((milestone) => [
    milestone.batch === null
      ? 'At the start'
      : `Batch ${milestone.batch}${milestone.owed > 0 ? ', in part' : ''}`,
    milestone.labels,
    milestone.spent ?? '–',
    milestone.forecast ? percentWithRange(milestone.forecast) : '–',
    percentWithRange(milestone),
  ]);
  const hasGaps = pairs(milestones).some(([one, next]) => Number(next.batch) > Number(one.batch) + 1);
  return markup`<h2>What the money bought</h2>
${chartOf(milestones, metric)}
${table(['', 'Labels', 'Spent so far', 'Forecast', 'Outcome'], rows)}
${isBrief && hasGaps && markup`<p>The batches between these are scored when the project is evaluated.</p>`}`;
}

const CHART = { width: 640, height: 170, margin: 36 };

function chartOf(milestones: Milestone[], metric: string): Markup {
  const { width, height, margin } = CHART;
  const inMoney = milestones.every(({ spent }) => spent !== null);
  const paid = ({ spent, bought }: Milestone): number => (inMoney ? Number(spent) : bought);
  const [lowest = 0, highest = 1] = extent(milestones.flatMap(({ low, high }) => [low, high]));
  const x = (one: Milestone): number =>
    margin + ((width - 2 * margin) * paid(one)) / (max(milestones, paid) || 1);
  const y = (share: number): number => 4 + ((height - margin) * (highest - share)) / (highest - lowest);
  const mark = (one: Milestone): Markup =>
    markup`<path d="M${x(one)} ${y(one.low)}V${y(one.high)}" stroke="#adb5bd"/><circle cx="${x(one)}" cy="${y(one.accuracy)}" r="4" fill="#4263eb"/><text x="${x(one)}" y="${height - 16}">${inMoney ? one.spent : one.bought}</text>\n`;
  const title = `${asTitle(metric)} against ${inMoney ? 'money spent' : 'labels bought'}`;
  return markup`<svg role="img" aria-label="${title}" viewBox="0 0 ${width} ${height}" font-size="11" text-anchor="middle">
<polyline points="${milestones.map((one) => `${x(one)},${y(one.accuracy)} `)}" fill="none" stroke="#4263eb" stroke-width="2"/>
${milestones.map(mark)}<text x="${width / 2}" y="${height - 2}">${title}, from ${percent(lowest)} to ${percent(highest)}</text></svg>`;
}

function forecastSection(score: Scored, { forecasts, enough }: ResultsReport): Markup {
  if (!forecasts) return markup`<p>${TOO_FEW_TO_FORECAST}</p>`;
  if (forecasts.length === 0) return markup`<p>Nothing is left in the pool.</p>`;
  return markup`${table(
    ['Another order of', `Expected ${nameOfMeasure(score)}`],
    forecasts.map((one) => [count(one.images, 'image'), percentWithRange(one)]),
  )}
<p>${describeEnough(enough)}</p>`;
}
