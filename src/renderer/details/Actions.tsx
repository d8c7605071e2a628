import { Button, Group } from '@mantine/core';
import { IconBan, IconPhotoSearch, IconPin } from '@tabler/icons-react';
import { useMemo } from 'react';
import type { Decision } from '../../main/api/contract';
import { IconButton, onFirstClick } from '../components/buttons';
import { SmallPrint } from '../components/text';
import type { Explorer } from '../explorer/use-explorer';
import { UNSENDABLE_MARKS } from '../items/states';
import { useWorkbench } from '../workbench/workbench';
import { BurstOffer } from './BurstOffer';

const BUTTONS = {
  keep: { title: 'Keep', key: 'K', icon: IconPin, colour: 'teal.9' },
  exclude: { title: 'Never send', key: 'X', icon: IconBan, colour: 'red.9' },
};

export function Actions({ explorer }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const { ids, cursor } = explorer.selection;
  const reason = ids.size === 1 ? items.whyUnsendable(cursor) : undefined;
  return (
    <>
      <Group gap={6}>
        <DecisionButton decision="keep" explorer={explorer} flex="auto" />
        <DecisionButton decision="exclude" explorer={explorer} flex="auto" />
        <IconButton
          icon={IconPhotoSearch}
          variant="default"
          size={30}
          label="More like this"
          tip="More like this (S)"
          disabled={!items.survey}
          onClick={() => explorer.showSimilar()}
        />
      </Group>
      {reason && reason !== 'excluded' && (
        <SmallPrint>{UNSENDABLE_MARKS[reason].title}, so it is in no package.</SmallPrint>
      )}
      <BurstOffer />
    </>
  );
}

interface Props {
  decision: Decision;
  explorer: Explorer;
  flex: string;
}

/** It is pressed if the decision holds for all that is selected, and then takes it away. */
export function DecisionButton({ decision, explorer, flex }: Props) {
  const { items } = useWorkbench();
  const { ids } = explorer.selection;
  const { title, key, icon: Symbol, colour } = BUTTONS[decision];
  const [holds, isPossible] = useMemo(() => {
    const selected = [...ids];
    return decision === 'exclude'
      ? [selected.every((id) => items.isExcluded(id)), true]
      : [
          selected.every((id) => items.stateOf(id) === 'kept'),
          selected.some((id) => items.isInPool(id) || items.stateOf(id) === 'excluded'),
        ];
  }, [decision, ids, items]);
  return (
    <Button
      flex={flex}
      size="xs"
      px={8}
      variant={holds ? 'filled' : 'default'}
      color={colour}
      disabled={!isPossible}
      aria-pressed={holds}
      aria-keyshortcuts={key}
      leftSection={<Symbol size={14} />}
      onClick={onFirstClick(() => explorer.decide(holds ? null : decision))}
    >
      {title}
    </Button>
  );
}
