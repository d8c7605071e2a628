import {
  breakDown,
  BREAKDOWN_OF_LABELS,
  findAttribute,
  TOO_FEW_TO_TRAIN,
  unpackAttribute,
  type Attribute,
} from '../api/contract';
import { UserError } from '../common/messages/errors';
import { count, percent, percentWithRange } from '../common/messages/words';
import { amountOption, editCommand, moneyOption, projectCommand, wholeNumber } from './options';
import { describeChanges, describeEnd, describeOutcome } from './outcomes';
import { listed, print, warn } from './output';
import { describeClassPromises, describeEvaluation, describeForecast } from './results-reports';
import { api } from './session';

export const evaluateCommand = projectCommand('evaluate')
  .description('say how good a model the labels give, and what each batch bought')
  .option('--by <column>', 'also give the accuracy for each value of this attribute')
  .action(async (project, { json, by }) => {
    const attribute = by === undefined ? undefined : await attributeNamed(project, by);
    const evaluation = await api.evaluate({ project });
    if (!evaluation) throw new UserError(TOO_FEW_TO_TRAIN);
    if (evaluation.accuracy === null) {
      if (attribute)
        throw new UserError({
          text: 'These labels give no accuracy to break down.',
          remedy: { leaveOut: 'by' },
        });
      return print(evaluation, json, describeEvaluation(evaluation));
    }
    const pathsOf = async (ids: number[]) => (await api.images({ project, ids })).map(({ name }) => name);
    const confusion =
      'confusion' in evaluation
        ? await Promise.all(
            evaluation.confusion.map(async ({ ids, ...cell }) => ({
              ...cell,
              images: ids.length,
              paths: await pathsOf(ids),
            })),
          )
        : undefined;
    const worst =
      'worst' in evaluation
        ? await Promise.all(
            evaluation.worst.map(async ({ id, right }) => ({
              path: (await pathsOf([id]))[0],
              agreement: right,
            })),
          )
        : undefined;
    const breakdown =
      attribute &&
      breakDown(evaluation, attribute).map(({ ids, ...part }) => ({ ...part, images: ids.length }));
    const fields = {
      ...evaluation,
      balancedAccuracy: evaluation.balanced,
      confusion,
      worst,
      breakdown,
      credits: undefined,
    };
    print(fields, json, [
      describeEvaluation(
        evaluation,
        worst?.map(({ path, agreement }) => `${path}: ${percent(agreement)}`),
      ),
      breakdown && [
        `By ${attribute.name}${worst ? ', how far the model agrees with the labels' : ''}`,
        listed(breakdown.map((part) => `${part.value} (${part.images}): ${percentWithRange(part)}`)),
        evaluation.basis !== 'test' && BREAKDOWN_OF_LABELS,
      ],
    ]);
    warn(evaluation.warnings);
  });

async function attributeNamed(project: string, name: string): Promise<Attribute> {
  const found = findAttribute(
    await Promise.all((await api.attributes({ project })).map(unpackAttribute)),
    name,
  );
  if ('problem' in found) throw new UserError(found.problem);
  return found;
}

export const forecastCommand = projectCommand('forecast')
  .description('say what accuracy to expect after another order')
  .option('--budget <n>', 'how many more images to have labeled', wholeNumber)
  .addOption(moneyOption())
  .addOption(
    amountOption('--price <amount>', 'what an image costs (default: as in the latest batch with prices)'),
  )
  .option('--strategy <name>', 'what will choose them; random is expected to gain less')
  .action(async (project, { json, ...request }) => {
    const forecast = await api.forecast({ project, ...request });
    print(forecast, json, describeForecast(forecast));
  });

export const autolabelCommand = editCommand('autolabel')
  .description('let the model label the images that the latest audit can certify')
  .option('--undo', 'take back every label of a model instead')
  .action(async (project, { json, undo, ...approval }) => {
    const request = { project, ...approval };
    if (undo) {
      const outcome = await api.withdrawModelLabels(request);
      return print(outcome, json, describeOutcome(outcome, approval, 'undo'));
    }
    const result = await api.autolabel(request);
    const { labeled, changed, left, promise, classes, warnings } = result;
    print(result, json, [
      `Labeled     ${count(labeled, 'image')}, by the model`,
      changed.length > 0 && describeChanges(result),
      `Left        ${count(left, 'image')} in the pool`,
      promise,
      describeClassPromises(classes),
      labeled + changed.length > 0 || result.outdated
        ? describeEnd(result, approval, 'undo')
        : 'No label has changed.',
    ]);
    warn(warnings);
  });
