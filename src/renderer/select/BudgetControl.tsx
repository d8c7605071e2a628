import { Group, Slider, Stack, Text, Title } from '@mantine/core';
import { number } from '../format';
import type { DraftControls } from './use-draft';
import { WholeNumberInput } from './WholeNumberInput';

export function BudgetControl({
  pool,
  controls: { draft, wish, preview, change },
}: {
  pool: number;
  controls: DraftControls;
}) {
  const reach = Math.min(pool, draft?.horizon ?? pool);
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Title order={2} size="h5">
          Budget
        </Title>
        <WholeNumberInput
          aria-label="Budget in images"
          w={140}
          min={1}
          max={pool}
          value={wish.budget}
          rightSection={
            <Text size="sm" c="dimmed">
              images
            </Text>
          }
          rightSectionWidth={64}
          onCommit={(budget) => change({ budget })}
        />
      </Group>
      <Slider
        thumbLabel="Budget"
        label={null}
        min={1}
        max={reach}
        value={wish.budget}
        onChange={(budget) => preview({ budget })}
        onChangeEnd={(budget) => change({ budget })}
      />
      {reach < pool && (
        <Text size="xs" c="dimmed">
          The first {number(reach)} are ranked. Type a larger budget to go on.
        </Text>
      )}
    </Stack>
  );
}
