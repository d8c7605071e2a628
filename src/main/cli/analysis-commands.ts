import {
  DEFAULT_SEED,
  describeTrials,
  REHEARSED_BY_DEFAULT,
  signed,
  VERDICT_WORDS,
  type Health,
  type Rehearsal,
} from '../api/contract';
import { count } from '../common/messages/words';
import { projectCommand, wholeNumber } from './options';
import { print, type Lines } from './output';
import { api } from './session';

export const healthCommand = projectCommand('health')
  .description('count duplicates, damaged images, outliers and suspect labels')
  .action(async (project, { json }) => {
    await api.makeSurvey({ project });
    const { pool, findings, bursts, mix } = (await api.health({ project })) as Health;
    const withPaths = findings.map(async ({ name, title, threshold, images, groups, examples: ids }) => {
      const examples = (await api.images({ project, ids })).map(({ path }) => path);
      return { name, title, threshold, images, groups, examples };
    });
    const inBursts = { images: bursts.images, groups: bursts.bursts };
    print({ pool, findings: await Promise.all(withPaths), bursts: inBursts, mix }, json, [
      `Of ${count(pool, 'image')} in the pool, and the labeled ones:`,
      [...findings, { ...inBursts, title: 'In bursts' }].map(
        ({ title, images, groups }) =>
          `  ${title.padEnd(22)}${images.toLocaleString('en').padStart(9)}${groups ? ` in ${count(groups, 'group')}` : ''}`,
      ),
      mix.map(
        (entry) =>
          `  ${entry.class}: ${count(entry.labeled, 'label')}, likeliest for ${count(entry.predicted, 'image')}`,
      ),
    ]);
  });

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
