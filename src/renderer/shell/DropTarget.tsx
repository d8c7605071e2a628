import { Box, type BoxProps } from '@mantine/core';
import { useState, type DragEvent, type ReactNode } from 'react';
import { Panel, type PanelProps } from '../components/Card';
import { desktop } from '../engine/client';
import { useBusy } from '../engine/jobs';

interface Props extends BoxProps {
  label: string;
  disabled?: boolean;
  onDrop: (path: string) => void;
  children: ReactNode;
}

/** Takes a dropped folder or file. Only the desktop window can: a browser does not tell its path. */
export function DropTarget({ label, disabled, onDrop, children, ...box }: Props) {
  const [over, setOver] = useState(false);
  const busy = useBusy();
  const accepts = ({ dataTransfer }: DragEvent): boolean =>
    !!desktop && !busy && !disabled && dataTransfer.types.includes('Files');

  function drop(event: DragEvent): void {
    setOver(false);
    const file = event.dataTransfer.files.item(0);
    if (desktop && file && accepts(event)) onDrop(desktop.pathOf(file));
  }

  return (
    <Box
      role="group"
      aria-label={label}
      bdrs="sm"
      style={over ? { outline: '2px dashed var(--accent)', outlineOffset: -2 } : undefined}
      onDragOver={(event) => setOver(accepts(event))}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
      {...box}
    >
      {children}
    </Box>
  );
}

export function DropPanel({
  onDrop,
  disabled,
  ...panel
}: Omit<PanelProps, 'onDrop'> & Pick<Props, 'onDrop' | 'disabled'>) {
  return (
    <DropTarget label={panel.title} {...{ onDrop, disabled }} m={-8} p={8}>
      <Panel {...panel} />
    </DropTarget>
  );
}
