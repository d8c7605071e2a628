import { ActionIcon, Tooltip } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { useWorkbench } from './workbench';

export function UndoButton() {
  const { last, undo } = useWorkbench().edits;
  const label = last === null ? 'Nothing to undo' : `Undo: ${last}`;
  return (
    <Tooltip label={label} events={{ hover: true, focus: true, touch: false }}>
      <ActionIcon
        variant="subtle"
        color="gray"
        bg="transparent"
        aria-label={label}
        disabled={last === null}
        onClick={undo}
      >
        <IconArrowBackUp size={18} />
      </ActionIcon>
    </Tooltip>
  );
}
