import { Alert, SimpleGrid, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { UtilityFit } from '../../main/api/contract';
import { Card } from '../components/Card';
import { percent } from '../format';
import { Scatter } from './Scatter';

export function UtilityFitCard({ fit: { explained, beyondSize, poor, subsets } }: { fit: UtilityFit }) {
  const part = (share: number): string => (share > 0 ? percent(share) : 'none');
  return (
    <Card
      title="The utility model"
      text={`Each dot is a subset of your labels that it did not train on. It explains ${part(explained)} of how their accuracies differ, and ${part(beyondSize)} of what their size does not. Only that second part can tell one image from another.`}
    >
      {poor && (
        <Alert color="yellow" p="sm" role="note" icon={<IconAlertTriangle size={18} />}>
          The fit is poor, so this ranking may be no better than random. Add labels, or use the recommended
          strategy.
        </Alert>
      )}
      <SimpleGrid cols={2} spacing="xl">
        <Scatter
          diagonal
          xTitle="Measured accuracy"
          yTitle="Predicted accuracy"
          xFormat="%"
          series={[
            { colour: 'var(--accent)', points: subsets.map(({ score, predicted }) => [score, predicted]) },
          ]}
        />
        <Scatter
          xTitle="Subset size"
          yTitle="Accuracy"
          xFormat=",d"
          series={[
            {
              colour: 'var(--mantine-color-dimmed)',
              points: subsets.map(({ size, score }) => [size, score]),
            },
            { colour: 'var(--accent)', points: subsets.map(({ size, predicted }) => [size, predicted]) },
          ]}
        />
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        On the right, grey is measured and blue predicted.
      </Text>
    </Card>
  );
}
