import { IconFolderOpen } from '@tabler/icons-react';
import { desktop } from '../engine/client';
import { SmallButton } from './buttons';

/** Absent in a browser, which may be on another machine. */
export function RevealButton({ path, children = 'Show in folder' }: { path: string; children?: string }) {
  if (!desktop) return null;
  return (
    <SmallButton icon={IconFolderOpen} onClick={() => void desktop?.reveal(path)}>
      {children}
    </SmallButton>
  );
}
