import { Menu, Text } from '@mantine/core';
import type { SmallButtonProps } from '../components/buttons';
import { JobButton } from '../engine/JobButton';

interface Props extends SmallButtonProps {
  question: string;
  action: string;
  onConfirm: () => void;
}

/** A button that asks before it acts. */
export function Confirm({ question, action, onConfirm, ...button }: Props) {
  return (
    <Menu width={300}>
      <Menu.Target>
        <JobButton {...button} />
      </Menu.Target>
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
