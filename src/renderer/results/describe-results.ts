import { figureBy, type ModelScore, type ObjectScore } from '../../main/api/contract';
import { count, money, number, percent } from '../format';

/** The sentence that leads the Results step. */
export function describeResults(evaluation: ModelScore | ObjectScore): string {
  const { measure, scored, milestones } = evaluation;
  const [{ accuracy, low, high }, now] = [figureBy(measure, evaluation), describeNow(evaluation)];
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

function describeNow(evaluation: ModelScore | ObjectScore): string {
  const figure = percent(evaluation.score, 1);
  if ('worst' in evaluation) return `Your labels give a model with an ${evaluation.metric} of ${figure}.`;
  const { measure, unit, majority } = evaluation;
  return measure === 'balanced'
    ? `With classes equal, your labels give a model that is right on ${figure} of ${unit}, against ${percent(majority.balanced)} for always guessing ${majority.name}.`
    : `Your labels give a model that is right on ${figure} of ${unit}.`;
}
