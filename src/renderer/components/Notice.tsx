import { Center, Stack, ThemeIcon, Title } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Message } from '../../main/api/contract';
import { MessageView } from '../messages/MessageView';
import { Hint } from './text';

interface Props {
  icon: Icon;
  title: string;
  text: Message;
  /** What to do about it. */
  children?: ReactNode;
}

/** Fills a place that has nothing to show yet. */
export function Notice({ icon: Symbol, title, text, children }: Props) {
  return (
    <Center h="100%" p="xl" bg="var(--canvas)">
      <Stack align="center" gap="sm" maw={420} ta="center">
        <ThemeIcon size={56} radius="xl" variant="light">
          <Symbol size={28} stroke={1.5} />
        </ThemeIcon>
        <Title order={2} size="h4">
          {title}
        </Title>
        <Hint mb={4}>
          <MessageView message={text} />
        </Hint>
        {children}
      </Stack>
    </Center>
  );
}
