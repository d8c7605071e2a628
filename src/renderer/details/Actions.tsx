import { ActionIcon, Button, Group, Tooltip } from '@mantine/core';
import { IconBan, IconPhotoSearch, IconPin } from '@tabler/icons-react';
import { useMemo } from 'react';
import { onFirstClick } from '../components/first-click';
import type { Explorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';

const DECISIONS = [
  { decision: 'keep', state: 'kept', title: 'Keep', key: 'K', icon: IconPin, colour: 'teal.9' },
  { decision: 'exclude', state: 'excluded', title: 'Never send', key: 'X', icon: IconBan, colour: 'red.9' },
] as const;

export function Actions({ explorer }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const { ids } = explorer.selection;
  const states = useMemo(() => new Set([...ids].map((id) => items.stateOf(id))), [ids, items]);
  const canDecide = states.has('open') || states.has('kept') || states.has('excluded');
  return (
    <Group gap={6}>
      {DECISIONS.map(({ decision, state, title, key, icon: Symbol, colour }) => {
        const holds = states.size === 1 && states.has(state);
        return (
          <Button
            key={decision}
            flex="auto"
            size="xs"
            px={8}
            variant={holds ? 'filled' : 'default'}
            color={colour}
            disabled={!canDecide}
            aria-pressed={holds}
            aria-keyshortcuts={key}
            leftSection={<Symbol size={14} />}
            onClick={onFirstClick(() => explorer.decide(holds ? null : decision))}
          >
            {title}
          </Button>
        );
      })}
      <Tooltip label="More like this (S)">
        <ActionIcon
          variant="default"
          size={30}
          aria-label="More like this"
          disabled={!items.survey}
          onClick={() => explorer.showSimilar()}
        >
          <IconPhotoSearch size={16} />
        </ActionIcon>
      </Tooltip>
    </Group>
  );
}
