import { Alert, SimpleGrid, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { range, sum } from 'd3';
import type { UtilityFit } from '../../main/api/contract';
import { Card } from '../components/Card';
import { percent } from '../format';
import { Scatter } from './Scatter';

/** That of two images with nothing in common. */
const UNRELATED = 2;

export function CoverageFitCard({
  fit: { explained, poor, subsets },
  learned: { terms, damagedWorth },
}: {
  fit: UtilityFit;
  learned: NonNullable<UtilityFit['coverage']>;
}) {
  const standsIn = (distance: number): number =>
    sum(terms, ({ width, weight }) => weight * Math.exp(-distance / width));
  return (
    <Card
      title="The utility model"
      text={`DULO trained small models on subsets of your labels, and learned from them how far one image stands in for another. That explains ${explained > 0 ? percent(explained) : 'none'} of how subsets of one size differ in accuracy.`}
    >
      {poor && (
        <Alert color="yellow" p="sm" role="note" icon={<IconAlertTriangle size={18} />}>
          The fit is poor, so the curve on the left is a guess. Add labels, or use the recommended strategy.
        </Alert>
      )}
      <SimpleGrid cols={2} spacing="xl">
        <Scatter
          xTitle="Distance, where 100% is unrelated"
          yTitle="How far an image stands in for another"
          xFormat="%"
          series={[
            {
              colour: 'var(--accent)',
              points: range(201).map((step) => [step / 200, standsIn((UNRELATED * step) / 200)]),
            },
          ]}
        />
        <Scatter
          diagonal
          xTitle="Measured accuracy, against the average"
          yTitle="Predicted accuracy, against the average"
          xFormat="%"
          series={[
            { colour: 'var(--accent)', points: subsets.map(({ score, predicted }) => [score, predicted]) },
          ]}
        />
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        On the right, each dot is a subset that it did not learn from.
        {damagedWorth !== null &&
          ` It covers sound images only, and to that end a damaged image is worth ${percent(damagedWorth)} of a sound one that is as near.`}
      </Text>
    </Card>
  );
}
