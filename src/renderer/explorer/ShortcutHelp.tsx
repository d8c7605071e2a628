import { Kbd, Popover, Table } from '@mantine/core';
import { IconKeyboard } from '@tabler/icons-react';
import { IconButton } from '../components/buttons';
import { useWorkbench } from '../workbench/workbench';
import { SHORTCUTS } from './shortcuts';

export function ShortcutHelp() {
  const own = useWorkbench().task.keys.map(([keys, action]) => [keys, `In the viewer, ${action}`]);
  const body = [...SHORTCUTS, ...own].map(([keys, action]) => [
    <Kbd key={keys} size="xs">
      {keys}
    </Kbd>,
    action,
  ]);
  return (
    <Popover position="bottom-end">
      <Popover.Target>
        <IconButton icon={IconKeyboard} label="Keyboard shortcuts" />
      </Popover.Target>
      <Popover.Dropdown p="xs">
        <Table fz="xs" verticalSpacing={3} withRowBorders={false} data={{ body }} />
      </Popover.Dropdown>
    </Popover>
  );
}
