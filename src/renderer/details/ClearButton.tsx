import { IconTagOff } from '@tabler/icons-react';
import { useMemo } from 'react';
import { SmallButton } from '../components/buttons';
import { api } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { images } from '../format';
import { useWorkbench } from '../workbench/workbench';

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
