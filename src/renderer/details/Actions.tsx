import { Button, Group } from '@mantine/core';
import { IconBan, IconPhotoSearch, IconPin, IconTagOff } from '@tabler/icons-react';
import { useMemo } from 'react';
import type { Decision } from '../../main/api/contract';
import { IconButton, onFirstClick, SmallButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { api } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { images } from '../format';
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

/** Takes the labels off the selection. Nothing if it has none. */
export function ClearButton({ explorer: { selection } }: { explorer: Explorer }) {
  const { items, preview } = useWorkbench();
  const ids = useMemo(
    () => [...selection.ids].filter((id) => ['labeled', 'modelLabeled'].includes(items.stateOf(id))),
    [selection.ids, items],
  );
  if (ids.length === 0) return null;
  const action = ids.length === 1 ? 'Take the label off' : 'Take the labels off';
  const clear = (): void =>
    preview.show({
      title: `${action} ${images(ids.length)}`,
      text: 'What anyone has said so far will no longer count. It stays in the history, and your files are not touched.',
      action,
      start: (request, call) => api.clearLabels({ ...request, ids }, call),
    });
  return (
    <SmallButton flex="none" icon={IconTagOff} onClick={clear}>
      {action}
    </SmallButton>
  );
}
