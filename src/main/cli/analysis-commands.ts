import { Command } from '@commander-js/extra-typings';
import { DEFAULT_SEED, REHEARSED_BY_DEFAULT, type Health, type Rehearsal } from '../api/contract';
import { count } from '../common/messages/words';
import { jsonOption, PROJECT, wholeNumber } from './options';
import { print } from './reports';
import { withSession } from './session';

export const healthCommand = new Command('health')
  .argument(...PROJECT)
  .description('count duplicates, damaged images, outliers and suspect labels')
  .addOption(jsonOption())
  .action((project, { json }) =>
    withSession(async ({ api, watch }) => {
      await watch((call) => api.makeSurvey({ project }, call));
      const { pool, findings, bursts, mix } = (await api.health({ project })) as Health;
      const withPaths = findings.map(async ({ name, title, threshold, images, groups, examples }) => ({
        name,
        title,
        threshold,
        images,
        groups,
        examples: (await api.images({ project, ids: examples })).map(({ path }) => path),
      }));
      const inBursts = { images: bursts.images, groups: bursts.bursts };
      print({ pool, findings: await Promise.all(withPaths), bursts: inBursts, mix }, json, (health) => [
        `Of ${count(pool, 'image')} in the pool, and the labeled ones:`,
        ...[...health.findings, { ...inBursts, title: 'In bursts' }].map(
          ({ title, images, groups }) =>
            `  ${title.padEnd(22)}${images.toLocaleString('en').padStart(9)}${groups ? ` in ${count(groups, 'group')}` : ''}`,
        ),
        ...mix.map(
          (entry) =>
            `  ${entry.class}: ${count(entry.labeled, 'label')}, likeliest for ${count(entry.predicted, 'image')}`,
        ),
      ]);
    }),
  );

export const rehearseCommand = new Command('rehearse')
  .argument(...PROJECT)
  .description('test strategies against random on your own labels, before paying')
  .option('--strategies <names>', 'with commas between them', REHEARSED_BY_DEFAULT.join(','))
  .option('--spoil', 'damage and repeat the hidden images at the rates found in the pool')
  .option('--seed <n>', 'the same seed gives the same result', wholeNumber, DEFAULT_SEED)
  .addOption(jsonOption())
  .action((project, { json, strategies: names, ...request }) =>
    withSession(async ({ api, watch }) => {
      const strategies = names.split(/[\s,]+/).filter(Boolean);
      print(
        await watch((call) => api.rehearse({ project, strategies, ...request }, call)),
        json,
        describeRehearsal,
      );
    }),
  );

const VERDICTS = { better: 'better than random', tie: 'a tie', worse: 'worse than random' };

function describeRehearsal({
  strategies,
  repeats,
  known,
  hidden,
  test,
  budget,
  randomAccuracy,
  spoiled,
  caveat,
}: Rehearsal): string[] {
  const points = (value: number): string =>
    value.toLocaleString('en', {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
      signDisplay: 'exceptZero',
    });
  const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;
  return [
    `${repeats} times: from ${known} labels, pick ${budget} of ${hidden} hidden images, train, and score on ${test} others.`,
    ...(spoiled
      ? [
          `Of the hidden images, ${percent(spoiled.damaged)} were damaged and ${percent(spoiled.copies)} were copies.`,
        ]
      : []),
    `Random picks reached ${randomAccuracy.toFixed(1)}% accuracy. Points over that, with a 95% interval:`,
    ...strategies.map(
      ({ name, gain, low, high, verdict, saved }) =>
        `  ${name.padEnd(11)}${points(gain).padStart(6)}  (${points(low)} to ${points(high)})  ${VERDICTS[verdict]}; its ${budget} picks ${saved.labels < 0 ? 'waste' : 'save'} about ${count(Math.abs(saved.labels), 'label')}`,
    ),
    caveat,
  ];
}
