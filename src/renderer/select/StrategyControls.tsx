import { Button, Collapse, Group, Stack } from '@mantine/core';
import { useDisclosure, useSessionStorage } from '@mantine/hooks';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import type { StrategyOptions } from '../../main/api/contract';
import { Warning } from '../components/Warning';
import { Choice, choicesOf } from '../fields/Choice';
import { NumberField } from '../fields/NumberField';
import { list } from '../format';
import { useRemedy } from '../messages/remedies';
import { useWorkbench } from '../workbench/workbench';
import { OptionField } from './OptionField';
import type { DraftControls } from './use-draft';

/** The others are under Advanced. */
const PLAIN_OPTIONS: (keyof StrategyOptions)[] = ['aim', 'want'];

export function StrategyControls({ controls }: { controls: DraftControls }) {
  const { strategies, request, change } = controls;
  const current = strategies.find(({ name }) => name === request.strategy) ?? strategies[0];
  const [advanced, { toggle }] = useDisclosure(current.baseline);
  // What the batch is for outlasts a strategy that cannot heed it.
  const [shelved, setShelved] = useSessionStorage<StrategyOptions>({
    key: `purpose of ${useWorkbench().status.key}`,
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const { aim, want } = current.options.includes('want') ? request.options : shelved;
  function choose(name: string): void {
    const next = strategies.find((strategy) => strategy.name === name) ?? strategies[0];
    setShelved({ aim, want });
    change({ strategy: next.name, options: next.options.includes('want') ? { aim, want } : {} });
  }
  const aimForRare = (): void => change({ options: { ...request.options, aim: 'rare' } });
  useRemedy('aimForRare', current.options.includes('aim') && aimForRare);
  const field = (name: keyof StrategyOptions) => (
    <OptionField
      key={name}
      name={name}
      options={{ ...current.defaults, ...request.options }}
      onChange={(options) => change({ options })}
    />
  );

  return (
    <Stack gap="sm">
      <Choice
        label="Strategy"
        description={current.summary}
        choices={choicesOf(strategies.filter((strategy) => !strategy.baseline || strategy === current))}
        value={current.name}
        onChange={choose}
      />
      {current.options.filter((name) => PLAIN_OPTIONS.includes(name)).map(field)}

      {want && !current.options.includes('want') && (
        <Warning>
          This strategy cannot find more of {list(want)}. That is asked again when you go back to{' '}
          {strategies[0].title}.
        </Warning>
      )}

      <Button
        variant="subtle"
        color="gray"
        size="compact-sm"
        w="fit-content"
        aria-expanded={advanced}
        leftSection={advanced ? <IconChevronDown size={14} /> : <IconChevronRight size={14} />}
        onClick={toggle}
      >
        Advanced
      </Button>
      <Collapse expanded={advanced}>
        <Stack gap="sm">
          {current.options.filter((name) => !PLAIN_OPTIONS.includes(name)).map(field)}
          <Group grow align="flex-start" gap="sm">
            <NumberField
              label="Block size"
              description="Images weighed against each other at once."
              disabled={!current.usesBlocks}
              min={1}
              value={request.blockSize}
              onCommit={(blockSize) => change({ blockSize })}
            />
            <NumberField
              label="Seed"
              description="The same seed gives the same batch."
              min={0}
              value={request.seed}
              onCommit={(seed) => change({ seed })}
            />
          </Group>
          <Choice
            label="Use a baseline instead"
            description="Published rivals, for comparison."
            choices={{ '': 'None', ...choicesOf(strategies.filter(({ baseline }) => baseline)) }}
            value={current.baseline ? current.name : ''}
            onChange={choose}
          />
        </Stack>
      </Collapse>
    </Stack>
  );
}
