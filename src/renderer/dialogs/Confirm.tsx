import { Menu, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  question: string;
  action: string;
  onConfirm: () => void;
  /** The button that asks. */
  children: ReactNode;
}

export function Confirm({ question, action, onConfirm, children }: Props) {
  return (
    <Menu width={300}>
      <Menu.Target>{children}</Menu.Target>
      <Menu.Dropdown>
        <Text size="sm" p="xs">
          {question}
        </Text>
        <Menu.Divider />
        <Menu.Item>Leave it as it is</Menu.Item>
        <Menu.Item color="red" onClick={onConfirm}>
          {action}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
