import { ActionIcon, Kbd, Popover, Table } from '@mantine/core';
import { IconKeyboard } from '@tabler/icons-react';
import { SHORTCUTS } from './shortcuts';

export function ShortcutHelp() {
  const body = SHORTCUTS.map(([keys, action]) => [
    <Kbd key={keys} size="xs">
      {keys}
    </Kbd>,
    action,
  ]);
  return (
    <Popover position="bottom-end">
      <Popover.Target>
        <ActionIcon variant="subtle" color="gray" aria-label="Keyboard shortcuts">
          <IconKeyboard size={18} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p="xs">
        <Table fz="xs" verticalSpacing={3} withRowBorders={false} data={{ body }} />
      </Popover.Dropdown>
    </Popover>
  );
}
