import { Group } from '@mantine/core';
import { NumberField } from '../components/NumberField';
import type { DraftControls } from './use-draft';

const EXTRAS = [
  ['testSample', 'Test sample', 'Drawn at random, to measure your model on.'],
  ['checks', 'Check images', 'Labeled ones, hidden to score the vendor.'],
] as const;

/** The parts of the budget that are not selected. */
export function ExtrasControl({ controls: { request, change } }: { controls: DraftControls }) {
  return (
    <Group grow align="flex-start" gap="sm">
      {EXTRAS.map(([name, label, description]) => (
        <NumberField
          key={name}
          label={label}
          description={description}
          placeholder="None"
          min={0}
          value={request[name] || undefined}
          onCommit={(amount) => change({ [name]: amount })}
          onClear={() => change({ [name]: 0 })}
        />
      ))}
    </Group>
  );
}
