import {
  DEFAULT_SEED,
  describeTrials,
  REHEARSED_BY_DEFAULT,
  signed,
  VERDICT_WORDS,
  type Health,
  type Rehearsal,
} from '../api/contract';
import { UserError } from '../common/messages/errors';
import { count } from '../common/messages/words';
import { projectCommand, wholeNumber } from './options';
import { notify, print, type Lines } from './output';
import { api } from './session';

const EXAMPLES = 3;

export const healthCommand = projectCommand('health')
  .description('count duplicates, damaged images, outliers, and suspect labels and objects')
  .option(
    '--exclude-clusters <numbers>',
    'never send these of the clusters that it lists, such as 1,3, or all',
  )
  .option('--no-object-check', 'do not train the models that find missing, wrong and loose boxes or masks')
  .action(async (project, { json, excludeClusters, objectCheck: checksObjects }) => {
    await api.makeSurvey({ project });
    if (checksObjects) await api.checkObjects({ project });
    if (excludeClusters !== undefined) await excludeNumbered(project, excludeClusters);
    const { pool, findings, bursts, mix, clusters } = (await api.health({ project })) as Health;
    const pathsOf = async (ids: number[]) => (await api.images({ project, ids })).map(({ path }) => path);
    const withPaths = findings.map(async ({ name, title, threshold, images, groups, examples: ids }) => ({
      ...{ name, title, threshold, images, groups },
      examples: await pathsOf(ids),
    }));
    const listed = await Promise.all(
      clusters.map(async (ids) => ({ images: ids.length, examples: await pathsOf(ids.slice(0, EXAMPLES)) })),
    );
    const inBursts = { images: bursts.images, groups: bursts.bursts };
    print({ pool, findings: await Promise.all(withPaths), bursts: inBursts, mix, clusters: listed }, json, [
      `Of ${count(pool, 'image')} in the pool, and the labeled ones:`,
      [...findings, { ...inBursts, title: 'In bursts' }].map(
        ({ title, images, groups }) =>
          `  ${title.padEnd(26)}${images.toLocaleString('en').padStart(9)}${groups ? ` in ${count(groups, 'group')}` : ''}`,
      ),
      mix.map(
        (entry) =>
          `  ${entry.class}: ${count(entry.labeled, 'label')}, likeliest for ${count(entry.predicted, 'image')}`,
      ),
      listed.map(
        ({ images, examples }, place) =>
          `  Cluster ${place + 1}, far from every label: ${count(images, 'image')}, such as ${examples.join(', ')}`,
      ),
    ]);
  });

async function excludeNumbered(project: string, numbers: string): Promise<void> {
  const { clusters } = (await api.health({ project })) as Health;
  const named =
    numbers === 'all'
      ? clusters
      : numbers.split(/[\s,]+/).map((text) => clusters.find((_, place) => place + 1 === Number(text)));
  if (named.length === 0 || named.includes(undefined))
    throw new UserError(
      `The pool has ${count(clusters.length, 'cluster')} far from every label. Give their numbers, or all.`,
    );
  const ids = [...new Set(named.flatMap((own) => own ?? []))];
  await api.decide({ project, ids, decision: 'exclude' });
  notify(`${count(ids.length, 'image')} will never be sent. "labelpick undo" takes that back.`);
}

export const rehearseCommand = projectCommand('rehearse')
  .description('test strategies against random on your own labels, before paying')
  .option('--strategies <names>', 'with commas between them', REHEARSED_BY_DEFAULT.join(','))
  .option('--spoil', 'damage and repeat the hidden images at the rates found in the pool')
  .option('--seed <n>', 'the same seed gives the same result', wholeNumber, DEFAULT_SEED)
  .action(async (project, { json, strategies: names, ...request }) => {
    const strategies = names.split(/[\s,]+/).filter(Boolean);
    const rehearsal = await api.rehearse({ project, strategies, ...request });
    print(rehearsal, json, describeRehearsal(rehearsal));
  });

function describeRehearsal(rehearsal: Rehearsal): Lines {
  const { budget } = rehearsal;
  return [
    describeTrials(rehearsal),
    `Random picks reached ${rehearsal.randomAccuracy.toFixed(1)}%. Points over that, with a 95% interval:`,
    rehearsal.strategies.map(
      ({ name, gain, low, high, verdict, saved }) =>
        `  ${name.padEnd(11)}${signed(gain).padStart(6)}  (${signed(low)} to ${signed(high)})  ${VERDICT_WORDS[verdict]}; its ${budget} picks ${saved.labels < 0 ? 'waste' : 'save'} about ${count(Math.abs(saved.labels), 'label')}`,
    ),
    rehearsal.caveat,
  ];
}
