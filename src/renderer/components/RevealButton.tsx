import { Button } from '@mantine/core';
import { IconFolderOpen } from '@tabler/icons-react';
import { desktop } from '../engine/client';

/** Absent in a browser, which may be on another machine. */
export function RevealButton({ path, children = 'Show in folder' }: { path: string; children?: string }) {
  if (!desktop) return null;
  return (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconFolderOpen size={15} />}
      onClick={() => void desktop?.reveal(path)}
    >
      {children}
    </Button>
  );
}
