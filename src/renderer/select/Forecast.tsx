import { Skeleton } from '@mantine/core';
import { range } from 'd3';
import {
  describeEnough,
  enoughImages,
  estimateAfter,
  selectedAmong,
  TOO_FEW_TO_FORECAST,
  type LearningCurve,
} from '../../main/api/contract';
import { ACCENT, Line } from '../charts/Chart';
import { Panel } from '../components/Card';
import { SmallPrint } from '../components/text';
import type { BackgroundJob } from '../engine/background';
import { percent, percentRange, sentences } from '../format';
import { MessageView } from '../messages/MessageView';
import { useWorkbench } from '../workbench/workbench';
import { budgetAxes, BudgetChart } from './BudgetChart';
import type { DraftControls } from './use-draft';
import { UtilityChart } from './UtilityChart';

export interface ForecastProps {
  controls: DraftControls;
  /** Its result is null if there are too few labels. */
  fitting: BackgroundJob<LearningCurve | null>;
}

const STEPS = 40;
/** Before there is a ranking, the chart reaches this many budgets. */
const USUAL_REACH = 2;

/** What the budget should buy. Where no accuracy can be known, how well the batch covers the pool. */
export function Forecast({ controls, fitting: { result: curve, failure } }: ForecastProps) {
  const { metric } = useWorkbench().status;
  const { draft, request, budget } = controls;
  const coverage = draft && <UtilityChart draft={draft} budget={budget} inMoney={'money' in request.limit} />;
  if (!metric) return coverage;
  const title = `Expected ${metric}`;
  if (curve && !failure) return <Curve {...{ title, curve, controls }} />;
  const why = failure ?? (curve === null && TOO_FEW_TO_FORECAST);
  return (
    <>
      <Panel role="group" aria-label={title} title={title} gap={6}>
        {why ? (
          <SmallPrint>
            <MessageView message={why} />
          </SmallPrint>
        ) : (
          <Skeleton h={207} animate={false} />
        )}
      </Panel>
      {curve === null && coverage}
    </>
  );
}

function Curve({ title, curve, controls }: { title: string; curve: LearningCurve; controls: DraftControls }) {
  const { draft, request, budget } = controls;
  const { strategy, testSample, checks, limit } = request;
  const costs = 'money' in limit && draft?.pricing && budget <= draft.horizon ? draft.picks : undefined;
  const pointAt = (images: number) => ({
    spent: costs ? Number(costs[images - 1]?.totalCost ?? 0) : images,
    ...estimateAfter(curve, selectedAmong(images, request), strategy),
  });

  const reach = Math.max(1, budget, draft?.horizon ?? Math.min(curve.pool, USUAL_REACH * budget));
  const points = range(STEPS + 1).map((step) => pointAt(Math.round((reach * step) / STEPS)));
  const [now, chosen] = [points[0], pointAt(budget)];
  const shares = points.flatMap(({ low, high }) => [low, high]);
  const axes = budgetAxes(points[STEPS].spent, shares);
  const enough = enoughImages(curve, strategy);
  const enoughInAll = (enough ?? Infinity) + testSample + checks;

  const along = (part: 'accuracy' | 'low' | 'high') =>
    points.map((point): [number, number] => [axes.x(point.spent), axes.y(point[part])]);
  return (
    <BudgetChart
      {...{ title, axes }}
      spent={chosen.spent}
      share={chosen.accuracy}
      enough={enoughInAll < reach ? pointAt(enoughInAll).spent : undefined}
      legend={[percentRange(chosen), `Without it ${percent(now.accuracy)}`]}
      caption={sentences(
        curve.measure === 'balanced' && 'The classes are uneven, so this counts them equally.',
        describeEnough(enough && enoughInAll),
      )}
    >
      <polygon points={along('low').concat(along('high').reverse()).join(' ')} fill={ACCENT} opacity={0.15} />
      <Line points={along('accuracy')} />
    </BudgetChart>
  );
}
