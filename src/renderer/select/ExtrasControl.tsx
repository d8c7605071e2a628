import { Group } from '@mantine/core';
import { Choice, choicesOf } from '../fields/Choice';
import { NumberField } from '../fields/NumberField';
import { CONTROL } from '../messages/remedies';
import { useWorkbench } from '../workbench/workbench';
import type { DraftControls } from './use-draft';

const EXTRAS = [
  ['testSample', 'Test sample', 'Drawn at random, to measure your model on.'],
  ['checks', 'Check images', 'Labeled ones, hidden to score the vendor.'],
] as const;

/** The parts of the budget that are not selected. */
export function ExtrasControl({ controls: { request, change } }: { controls: DraftControls }) {
  const { status, items } = useWorkbench();
  const earlier = status.heldOut.at(-1)?.attribute;
  const setAmount = (name: 'testSample' | 'checks', amount: number): void =>
    change({ [name]: amount, ...(name === 'testSample' && amount === 0 && { holdOutBy: undefined }) });
  return (
    <>
      <Group ref={CONTROL.setTestSample} grow align="flex-start" gap="sm">
        {EXTRAS.map(([name, label, description]) => (
          <NumberField
            key={name}
            label={label}
            description={description}
            placeholder="None"
            min={0}
            value={request[name] || undefined}
            onCommit={(amount) => setAmount(name, amount)}
            onClear={() => setAmount(name, 0)}
          />
        ))}
      </Group>
      {request.testSample > 0 && items.attributes.length > 0 && (
        <Choice
          label="Hold out by"
          description="The test sample then comes from whole groups, such as cameras, which the model never trains on."
          choices={{ ...(earlier === undefined && { '': 'Nothing' }), ...choicesOf(items.attributes) }}
          value={request.holdOutBy ?? earlier ?? ''}
          onChange={(name) => change({ holdOutBy: name || undefined })}
        />
      )}
    </>
  );
}
