import { sort } from 'd3-array';
import type { Comparison } from '../../domain/batches/batch';
import { htmlPage, markup, table, type Markup } from './markup';
import { resultsSections, type ResultsReport } from './results-report';

const CLASSES_LISTED = 12;

interface BatchReport {
  title: string;
  facts: [name: string, value: string][];
  /** An audit has none. */
  comparison?: Comparison;
  gaps: string[];
  /** As they were before this batch. */
  results: ResultsReport;
  /** The page beside this one that has them as they are now. */
  resultsPage: string;
  command: string;
  versions: string;
}

export function batchReportPage(report: BatchReport): string {
  const { title, facts, comparison, gaps, results, resultsPage, command, versions } = report;
  return htmlPage(
    title,
    markup`<p>For the owner. Do not send it on: it tells of the check images, and of your folders.</p>
<h2>Cost</h2>
<table>${facts.map(([name, value]) => markup`<tr><th scope="row">${name}</th><td>${value}</td></tr>\n`)}</table>
${comparison && comparisonSection(comparison)}
<h2>Known gaps</h2>
${gaps.length > 0 ? markup`<ul>${gaps.map((gap) => markup`<li>${gap}</li>\n`)}</ul>` : markup`<p>None were found.</p>`}
<p>What follows is from before this batch. <a href="${resultsPage}">The results</a> say what it bought.</p>
${resultsSections(results)}
<h2>To select it again</h2>
<p><code>${command}</code></p>
<p>With the same images, labels and decisions, and ${versions}.</p>`,
  );
}

function comparisonSection({ batch, random }: Comparison): Markup {
  const row = (name: string, ...shares: number[]) => [
    name,
    ...shares.map((share) => `${(100 * share).toFixed(1)}%`),
  ];
  const commonest = sort(batch.classes.entries(), ([, { share }]) => -share).slice(0, CLASSES_LISTED);
  const rows = [
    row('Coverage of the pool', batch.coverage, random.coverage),
    row('Duplicates', batch.duplicates, random.duplicates),
    row('Flagged for a fault', batch.flagged, random.flagged),
    ...commonest.map(([place, own]) => row(`Likely ${own.class}`, own.share, random.classes[place].share)),
  ];
  return markup`<h2>Against random</h2>
<p>The selected images, beside the mean of random ones that cost as much. Classes are guesses, and coverage is not accuracy.</p>
${table(['Measure', 'This batch', 'Random'], rows)}`;
}
