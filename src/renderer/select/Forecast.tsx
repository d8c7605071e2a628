import { Group, Skeleton, Stack, Text, Title } from '@mantine/core';
import { max, range } from 'd3';
import { min } from 'd3-array';
import { area, line } from 'd3-shape';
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
import { ACCENT, MUTED } from '../charts/Axes';
import { percent, percentRange } from '../format';
import { budgetScales, BudgetChart } from './BudgetChart';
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
  return (
    <>
      <Stack role="group" aria-label={TITLE} gap={6}>
        <Title order={2} size="h5">
          {TITLE}
        </Title>
        {failure || curve === null ? (
          <Text size="xs" c="dimmed">
            {failure ?? TOO_FEW_TO_FORECAST}
          </Text>
        ) : curve ? (
          <Curve curve={curve} controls={controls} />
        ) : (
          <Skeleton h={207} animate={false} />
        )}
      </Stack>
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
  const { x, y } = budgetScales(points[STEPS].spent, [
    min(points, ({ low }) => low) ?? 0,
    max(points, ({ high }) => high) ?? 1,
  ]);
  const enough = enoughImages(curve, strategy);

  type Point = typeof now;
  const across = ({ spent }: Point): number => x(spent);
  return (
    <>
      <BudgetChart
        {...{ x, y }}
        title={TITLE}
        spent={chosen.spent}
        share={chosen.accuracy}
        enough={enough !== null && enough + untaught < reach ? pointAt(enough + untaught).spent : undefined}
      >
        <path
          d={
            area<Point>(
              across,
              ({ low }) => y(low),
              ({ high }) => y(high),
            )(points) ?? ''
          }
          fill={ACCENT}
          opacity={0.15}
        />
        <path
          d={line<Point>(across, ({ accuracy }) => y(accuracy))(points) ?? ''}
          fill="none"
          stroke={ACCENT}
          strokeWidth={2}
        />
      </BudgetChart>
      <Group justify="space-between" fz="sm" fw={500}>
        <span style={{ color: ACCENT }}>This batch {percentRange(chosen)}</span>
        <span style={{ color: MUTED }}>Without it {percent(now.accuracy)}</span>
      </Group>
      <Text size="xs" c="dimmed">
        {curve.measure === 'balanced' && 'The classes are uneven, so this counts them equally. '}
        {describeEnough(enough && enough + untaught)}
      </Text>
    </>
  );
}
