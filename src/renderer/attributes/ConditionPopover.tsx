import { Popover } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  opened: boolean;
  onDismiss: () => void;
  /** The button that opens it. */
  target: ReactNode;
  children: ReactNode;
}

/** Room for a `ConditionEditor`, beside a step's controls. */
export function ConditionPopover({ target, children, ...state }: Props) {
  return (
    <Popover {...state} width={290} position="right" shadow="md" trapFocus returnFocus>
      <Popover.Target>{target}</Popover.Target>
      <Popover.Dropdown>{children}</Popover.Dropdown>
    </Popover>
  );
}
