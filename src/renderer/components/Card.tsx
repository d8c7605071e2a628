import { Box, Group, Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

/** A view of cards, which scrolls. */
export function Page({
  label,
  width = 1180,
  children,
}: {
  label: string;
  width?: number;
  children: ReactNode;
}) {
  return (
    <Box
      role="region"
      aria-label={label}
      tabIndex={0}
      h="100%"
      p="md"
      bg="var(--canvas)"
      style={{ overflowY: 'auto', outlineOffset: -2 }}
    >
      <Stack maw={width} mx="auto">
        {children}
      </Stack>
    </Box>
  );
}

interface Props {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  text?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, aside, text, children }: Props) {
  return (
    <Paper component="section" aria-label={title} withBorder p="md">
      <Stack gap="xs" h="100%">
        <Group justify="space-between" align="baseline" wrap="nowrap" gap="xs">
          <Title order={2} size="h5">
            {title}
          </Title>
          {aside}
        </Group>
        {text && (
          <Text size="sm" c="dimmed">
            {text}
          </Text>
        )}
        {children}
      </Stack>
    </Paper>
  );
}
