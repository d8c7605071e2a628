import { Group, NativeSelect, Stack } from '@mantine/core';
import type { DraftControls } from './use-draft';
import { WholeNumberInput } from './WholeNumberInput';

export function StrategyControls({ controls: { strategies, wish, change } }: { controls: DraftControls }) {
  const strategy = strategies.find(({ name }) => name === wish.strategy);
  return (
    <Stack gap="sm">
      <NativeSelect
        label="Strategy"
        description={strategy?.summary}
        inputWrapperOrder={['label', 'input', 'description']}
        data={strategies.map(({ name, title }) => ({ value: name, label: title }))}
        value={wish.strategy}
        onChange={(event) => change({ strategy: event.target.value })}
      />
      <Group grow align="flex-start" gap="sm">
        <WholeNumberInput
          label="Block size"
          description="Images weighed against each other at once."
          inputWrapperOrder={['label', 'input', 'description']}
          disabled={!strategy?.usesBlocks}
          min={1}
          value={wish.blockSize}
          onCommit={(blockSize) => change({ blockSize })}
        />
        <WholeNumberInput
          label="Seed"
          description="The same seed gives the same batch."
          inputWrapperOrder={['label', 'input', 'description']}
          min={0}
          value={wish.seed}
          onCommit={(seed) => change({ seed })}
        />
      </Group>
    </Stack>
  );
}
