import { Box, Group, Paper, Stack, type GroupProps, type StackProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { PanelTitle, Hint } from './text';

interface PageProps {
  label: string;
  width?: number;
  children: ReactNode;
}

/** A view of cards, which scrolls. */
export function Page({ label, width = 1180, children }: PageProps) {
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

export interface PanelProps extends StackProps {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  text?: ReactNode;
}

/** A part of a screen, under its title. */
export function Panel({ title, aside, text, children, ...stack }: PanelProps) {
  return (
    <Stack gap="xs" {...stack}>
      <Group justify="space-between" align="baseline" wrap="nowrap" gap="xs">
        <PanelTitle>{title}</PanelTitle>
        {typeof aside === 'string' ? <Hint flex="none">{aside}</Hint> : aside}
      </Group>
      {text && <Hint>{text}</Hint>}
      {children}
    </Stack>
  );
}

/** A panel with a border. Its `label` is for a title that is too long to be its name. */
export function Card({ label, ...panel }: PanelProps & { label?: string }) {
  return (
    <Paper component="section" aria-label={label ?? panel.title} withBorder p="md">
      <Panel h="100%" {...panel} />
    </Paper>
  );
}

/** A row across a screen, with a line on the side that faces the rest. */
export function Strip({ line, ...group }: GroupProps & { line: 'borderTop' | 'borderBottom' }) {
  return <Group gap={6} px="sm" py={6} style={{ [line]: '1px solid var(--line)' }} {...group} />;
}
