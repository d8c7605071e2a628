import { figureBy, type ModelScore } from '../../main/api/contract';
import { count, money, number, percent } from '../format';

/** The sentence that leads the Results step. */
export function describeResults(evaluation: ModelScore): string {
  const { metric, measure, majority, scored, milestones } = evaluation;
  const { accuracy, low, high } = figureBy(measure, evaluation);
  const now =
    measure === 'balanced'
      ? `With classes equal, your labels give a model that is right on ${percent(accuracy, 1)} of ${metric.unit}, against ${percent(majority.balanced)} for always guessing ${majority.name}.`
      : `Your labels give a model that is right on ${percent(accuracy, 1)} of ${metric.unit}.`;
  const [start, last] = [milestones.at(0), milestones.at(-1)];
  if (start?.batch !== null || !last?.bought) return now;
  const first = figureBy(measure, start);
  const before = `Before you bought ${number(last.bought)}${last.spent ? ` for ${money(last.spent)}` : ''}, ${measure === 'balanced' ? 'it' : 'that'} was ${percent(first.accuracy, 1)}.`;
  if (first.accuracy < low || first.accuracy > high) return `${now} ${before}`;
  // Or a small test would seem to prove that the money bought nothing.
  const reach = Math.max(
    accuracy - low,
    high - accuracy,
    first.accuracy - first.low,
    first.high - first.accuracy,
  );
  return `${now} ${before} Scored on ${count(scored, 'image')}, either figure may be off by up to ${count(Math.ceil(100 * reach), 'point')}.`;
}
