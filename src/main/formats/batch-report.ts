import { htmlPage, markup } from './markup';

export interface BatchReport {
  title: string;
  facts: [name: string, value: string][];
  /** Shares, for the batch and for random ones. */
  comparison: [name: string, batch: number, random: number][];
  gaps: string[];
  command: string;
  versions: string;
}

export function batchReportPage({ title, facts, comparison, gaps, command, versions }: BatchReport): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return htmlPage(
    title,
    markup`<p>For the owner. Do not send it on: it tells of the check images, and of your folders.</p>
<h2>Cost</h2>
<table>${facts.map(([name, value]) => markup`<tr><th scope="row">${name}</th><td>${value}</td></tr>\n`)}</table>
<h2>Against random</h2>
<p>The selected images, beside the mean of random ones that cost as much. Classes are guesses, and coverage is not accuracy.</p>
<table><thead><tr><th>Measure</th><th>This batch</th><th>Random</th></tr></thead>
${comparison.map(([name, ...shares]) => markup`<tr><th scope="row">${name}</th>${shares.map((share) => markup`<td>${percent(share)}</td>`)}</tr>\n`)}</table>
<h2>Known gaps</h2>
${gaps.length > 0 ? markup`<ul>${gaps.map((gap) => markup`<li>${gap}</li>\n`)}</ul>` : markup`<p>None were found.</p>`}
<h2>To select it again</h2>
<p><code>${command}</code></p>
<p>With the same images, labels and decisions, and ${versions}.</p>`,
  );
}
