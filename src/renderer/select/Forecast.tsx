import { Skeleton } from '@mantine/core';
import { range } from 'd3';
import type { ReactNode } from 'react';
import {
  describeEnough,
  enoughImages,
  estimateAfter,
  TASK_TRAITS,
  TOO_FEW_TO_FORECAST,
  type LearningCurve,
  type Status,
} from '../../main/api/contract';
import { ACCENT, Line } from '../charts/Chart';
import { Panel } from '../components/Card';
import { SmallPrint } from '../components/text';
import { percent, percentRange, sentences } from '../format';
import { MessageView } from '../messages/MessageView';
import { budgetAxes, BudgetChart } from './BudgetChart';
import type { Learning } from './use-curve';
import type { DraftControls } from './use-draft';
import { UtilityChart } from './UtilityChart';

export interface ForecastProps {
  status: Status;
  controls: DraftControls;
  learning: Learning;
}

const TITLE = 'Expected accuracy';
const STEPS = 40;
/** Before there is a ranking, the chart reaches this many budgets. */
const USUAL_REACH = 2;

/** What the budget should buy. Where no accuracy can be known, how well the batch covers the pool. */
export function Forecast({ status, controls, learning }: ForecastProps) {
  const { draft, request, budget } = controls;
  const coverage = draft && <UtilityChart draft={draft} budget={budget} inMoney={'money' in request.limit} />;
  return TASK_TRAITS[status.task].isSingle ? (
    <Accuracy {...{ learning, controls }} otherwise={coverage} />
  ) : (
    coverage
  );
}

function Accuracy({
  learning: { curve, failure },
  controls,
  otherwise,
}: {
  learning: Learning;
  controls: DraftControls;
  otherwise: ReactNode;
}) {
  if (curve && !failure) return <Curve curve={curve} controls={controls} />;
  return (
    <>
      <Panel role="group" aria-label={TITLE} title={TITLE} gap={6}>
        {failure || curve === null ? (
          <SmallPrint>
            <MessageView message={failure ?? TOO_FEW_TO_FORECAST} />
          </SmallPrint>
        ) : (
          <Skeleton h={207} animate={false} />
        )}
      </Panel>
      {curve === null && otherwise}
    </>
  );
}

function Curve({
  curve,
  controls: { draft, request, budget },
}: {
  curve: LearningCurve;
  controls: DraftControls;
}) {
  const { strategy, testSample, checks, limit } = request;
  const untaught = testSample + checks;
  const costs = 'money' in limit && draft?.pricing && budget <= draft.horizon ? draft.picks : undefined;
  const pointAt = (images: number) => ({
    spent: costs ? Number(costs[images - 1]?.totalCost ?? 0) : images,
    ...estimateAfter(curve, Math.max(0, images - untaught), strategy),
  });

  const reach = Math.max(1, budget, draft?.horizon ?? Math.min(curve.pool, USUAL_REACH * budget));
  const points = range(STEPS + 1).map((step) => pointAt(Math.round((reach * step) / STEPS)));
  const [now, chosen] = [points[0], pointAt(budget)];
  const axes = budgetAxes(
    points[STEPS].spent,
    points.flatMap(({ low, high }) => [low, high]),
  );
  const enough = enoughImages(curve, strategy);

  const along = (part: 'accuracy' | 'low' | 'high') =>
    points.map((point): [number, number] => [axes.x(point.spent), axes.y(point[part])]);
  return (
    <BudgetChart
      title={TITLE}
      axes={axes}
      spent={chosen.spent}
      share={chosen.accuracy}
      enough={enough !== null && enough + untaught < reach ? pointAt(enough + untaught).spent : undefined}
      legend={[percentRange(chosen), `Without it ${percent(now.accuracy)}`]}
      caption={sentences(
        curve.measure === 'balanced' && 'The classes are uneven, so this counts them equally.',
        describeEnough(enough && enough + untaught),
      )}
    >
      <polygon points={along('low').concat(along('high').reverse()).join(' ')} fill={ACCENT} opacity={0.15} />
      <Line points={along('accuracy')} />
    </BudgetChart>
  );
}
